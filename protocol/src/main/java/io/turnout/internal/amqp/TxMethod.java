package io.turnout.internal.amqp;

/** Local transactions. */
public sealed interface TxMethod extends Method {
    int CLASS_ID = 90;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Select() implements TxMethod {
        @Override
        public int methodId() {
            return 10;
        }
    }

    record SelectOk() implements TxMethod {
        @Override
        public int methodId() {
            return 11;
        }
    }

    record Commit() implements TxMethod {
        @Override
        public int methodId() {
            return 20;
        }
    }

    record CommitOk() implements TxMethod {
        @Override
        public int methodId() {
            return 21;
        }
    }

    record Rollback() implements TxMethod {
        @Override
        public int methodId() {
            return 30;
        }
    }

    record RollbackOk() implements TxMethod {
        @Override
        public int methodId() {
            return 31;
        }
    }
}
