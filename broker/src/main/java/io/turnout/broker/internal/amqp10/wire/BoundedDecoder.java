package io.turnout.broker.internal.amqp10.wire;

import java.util.List;
import org.apache.qpid.protonj2.codec.DecodeException;
import org.apache.qpid.protonj2.codec.Decoder;
import org.apache.qpid.protonj2.codec.DescribedTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.ProtonDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.AcceptedTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.ModifiedTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.ReceivedTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.RejectedTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.ReleasedTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.SourceTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.messaging.TargetTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transactions.CoordinatorTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transactions.DeclareTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transactions.DeclaredTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transactions.DischargeTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transactions.TransactionStateTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.AttachTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.BeginTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.CloseTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.DetachTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.DispositionTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.EndTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.ErrorConditionTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.FlowTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.OpenTypeDecoder;
import org.apache.qpid.protonj2.codec.decoders.transport.TransferTypeDecoder;

/**
 * Protonj2's decoder, less the two places where it recurses without counting the depth: a descriptor that is neither a
 * number nor a symbol, and an array of amqp-value sections. Either lets one frame overflow the core thread's stack.
 */
final class BoundedDecoder {
    /** Each is a list, and counts towards the depth. Any other described value must be of a primitive type. */
    private static final List<DescribedTypeDecoder<?>> TYPES = List.of(
            OpenTypeDecoder.INSTANCE,
            BeginTypeDecoder.INSTANCE,
            AttachTypeDecoder.INSTANCE,
            FlowTypeDecoder.INSTANCE,
            TransferTypeDecoder.INSTANCE,
            DispositionTypeDecoder.INSTANCE,
            DetachTypeDecoder.INSTANCE,
            EndTypeDecoder.INSTANCE,
            CloseTypeDecoder.INSTANCE,
            ErrorConditionTypeDecoder.INSTANCE,
            SourceTypeDecoder.INSTANCE,
            TargetTypeDecoder.INSTANCE,
            ReceivedTypeDecoder.INSTANCE,
            AcceptedTypeDecoder.INSTANCE,
            RejectedTypeDecoder.INSTANCE,
            ReleasedTypeDecoder.INSTANCE,
            ModifiedTypeDecoder.INSTANCE,
            CoordinatorTypeDecoder.INSTANCE,
            DeclareTypeDecoder.INSTANCE,
            DeclaredTypeDecoder.INSTANCE,
            DischargeTypeDecoder.INSTANCE,
            TransactionStateTypeDecoder.INSTANCE);

    static final Decoder SHARED = create();

    private BoundedDecoder() {}

    private static Decoder create() {
        ProtonDecoder decoder = new ProtonDecoder((in, state) -> {
            throw new DecodeException("a descriptor is neither a ulong nor a symbol");
        });
        TYPES.forEach(decoder::registerDescribedTypeDecoder);
        return decoder;
    }
}
