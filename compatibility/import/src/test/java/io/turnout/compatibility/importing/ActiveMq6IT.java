package io.turnout.compatibility.importing;

class ActiveMq6IT extends ImportFromActiveMq {
    @Override
    String jars() {
        return "target/jakarta";
    }
}
