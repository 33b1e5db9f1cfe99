package io.turnout.compatibility.importing;

class ActiveMq5IT extends ImportFromActiveMq {
    @Override
    String jars() {
        return "target/javax";
    }
}
