/**
 * The six JMS message types and their wire forms. A message belongs to one application thread at a time, as JMS says;
 * the encoder, the decoder and the allow list have no changing state, and any thread may call them.
 */
@NullMarked
package io.turnout.jms.internal.message;

import org.jspecify.annotations.NullMarked;
