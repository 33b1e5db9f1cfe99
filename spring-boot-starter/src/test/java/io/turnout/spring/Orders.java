package io.turnout.spring;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.springframework.jms.annotation.JmsListener;

/** An application's listener. */
class Orders {
    final BlockingQueue<String> received = new LinkedBlockingQueue<>();

    @JmsListener(destination = "orders")
    void take(String order) {
        received.add(order);
    }
}
