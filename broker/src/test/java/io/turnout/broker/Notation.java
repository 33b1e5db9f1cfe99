package io.turnout.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * AMQP methods as lines of text, such as {@code Queue.Declare jobs durable x-max-length=5}. A bare word sets the flag
 * of that name, or else fills the next field. A pair is an argument, or for a publish its body, a property or a header.
 */
final class Notation {
    private final Class<?> type;
    private final List<String> words = new ArrayList<>();
    private final Map<String, Object> pairs = new LinkedHashMap<>();

    Notation(String line) throws ClassNotFoundException {
        List<String> tokens = List.of(line.split(" "));
        type = Class.forName(Method.class.getPackageName() + "." + tokens.get(0).replace(".", "Method$"));
        for (String token : tokens.subList(1, tokens.size())) {
            String[] pair = token.split("=", 2);
            if (pair.length == 2) {
                pairs.put(pair[0], value(pair[1]));
            } else {
                words.add(token);
            }
        }
    }

    Method method() throws ReflectiveOperationException {
        RecordComponent[] fields = type.getRecordComponents();
        List<String> positional = new ArrayList<>(words);
        Arrays.stream(fields).forEach(field -> positional.remove(field.getName()));
        Object[] values =
                Arrays.stream(fields).map(field -> fill(field, positional)).toArray();
        Class<?>[] types = Arrays.stream(fields).map(RecordComponent::getType).toArray(Class<?>[]::new);
        return (Method) type.getConstructor(types).newInstance(values);
    }

    RawClient.Content content() {
        MessageProperties.Builder properties = MessageProperties.builder();
        pairs.forEach((name, value) -> {
            switch (name) {
                case "body" -> {}
                case "expiration" -> properties.expiration(value.toString());
                case "replyTo" -> properties.replyTo(value.toString());
                case "userId" -> properties.userId(value.toString());
                case "priority" -> properties.priority((Integer) value);
                case "deliveryMode" -> properties.deliveryMode((Integer) value);
                default -> properties.header(name, value);
            }
        });
        return new RawClient.Content(
                properties.build(), pairs.getOrDefault("body", "").toString().getBytes(UTF_8));
    }

    /** Leaves out fields that are empty, and masks times and the names that a broker makes up. */
    static String show(Method method, RawClient.Content content) throws ReflectiveOperationException {
        StringBuilder line = new StringBuilder(method.getClass().getName().replaceAll(".*\\.(\\w+)Method\\$", "$1."));
        for (RecordComponent field : method.getClass().getRecordComponents()) {
            append(line, field.getName(), field.getAccessor().invoke(method));
        }
        if (content != null) {
            append(line, "body", new String(content.body(), UTF_8));
            append(line, "expiration", content.properties().expiration());
            append(line, "replyTo", content.properties().replyTo());
            append(line, "headers", sorted(content.properties().headers()));
        }
        return line.toString()
                .replaceAll("(amq\\.gen-|amq\\.ctag-|amq\\.rabbitmq\\.reply-to\\.)[\\w.+/=-]+", "$1*")
                .replaceAll("time=[\\dTZ:-]+", "time=*");
    }

    private static void append(StringBuilder line, String name, Object value) {
        String text = String.valueOf(value);
        if (!List.of("", "0", "false", "null", "{}").contains(text)) {
            line.append(' ').append(name).append(text.equals("true") ? "" : "=" + text);
        }
    }

    private static Object sorted(Object value) {
        if (value instanceof Map<?, ?> table) {
            Map<Object, Object> copy = new TreeMap<>();
            table.forEach((name, item) -> copy.put(name, sorted(item)));
            return copy;
        }
        return value instanceof List<?> items
                ? items.stream().map(Notation::sorted).toList()
                : value;
    }

    private Object fill(RecordComponent field, List<String> positional) {
        if (field.getType() == boolean.class) {
            return words.contains(field.getName());
        }
        if (field.getType() == Map.class) {
            return pairs;
        }
        String word = positional.isEmpty() ? "" : positional.remove(0).replace("'", "");
        if (field.getType() == String.class) {
            return word;
        }
        if (field.getType() == byte[].class) {
            return word.getBytes(UTF_8);
        }
        return word.isEmpty() ? 0 : Integer.parseInt(word);
    }

    private static Object value(String text) {
        if (text.matches("-?\\d+")) {
            return Integer.valueOf(text);
        }
        if (text.matches("-?\\d+L")) {
            return Long.valueOf(text.replace("L", ""));
        }
        if (text.matches("\\d+\\.\\d+")) {
            return Double.valueOf(text);
        }
        if (text.startsWith("[")) {
            return Arrays.stream(text.substring(1, text.length() - 1).split(","))
                    .map(Notation::value)
                    .collect(Collectors.toList());
        }
        return switch (text) {
            case "true", "false" -> Boolean.valueOf(text);
            case "null" -> null;
            case "{}" -> Map.of();
            default -> text.replace("'", "");
        };
    }
}
