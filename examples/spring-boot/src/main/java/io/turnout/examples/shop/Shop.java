package io.turnout.examples.shop;

import jakarta.jms.ConnectionFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.jms.autoconfigure.DefaultJmsListenerContainerFactoryConfigurer;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;

/** Quotes prices, ships orders and follows the price list. */
@SpringBootApplication
public class Shop {
    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }

    @Bean
    DefaultJmsListenerContainerFactory topics(
            DefaultJmsListenerContainerFactoryConfigurer configurer, ConnectionFactory connections) {
        DefaultJmsListenerContainerFactory containers = new DefaultJmsListenerContainerFactory();
        configurer.configure(containers, connections);
        containers.setPubSubDomain(true);
        return containers;
    }
}
