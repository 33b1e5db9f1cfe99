package io.turnout.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws each scenario's ratio to the better peer as a bar, on a logarithmic scale that starts at the peer. */
final class Chart {
    private static final int WIDTH = 800;
    private static final int TOP = 56;
    private static final int ROW = 28;
    private static final int PEER_X = 150;
    private static final int LONGEST_BAR = 340;
    private static final List<Integer> TICKS = List.of(1, 3, 10, 30, 100, 300, 1000);

    private final StringBuilder svg = new StringBuilder();
    private final double highest;

    private Chart(double highest) {
        this.highest = highest;
    }

    static String svg(List<Comparison> rows) {
        double highest = rows.stream().mapToDouble(Comparison::ratio).reduce(10, Math::max);
        return new Chart(highest).draw(rows);
    }

    private String draw(List<Comparison> rows) {
        int bottom = TOP + rows.size() * ROW;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
                WIDTH, bottom + 12);
        add("<rect width='100%%' height='100%%' fill='#fff'/>");
        add("<text x='16' y='24' font-weight='bold'>Turnout against the better peer, on a logarithmic scale</text>");
        TICKS.stream().filter(tick -> tick <= highest).forEach(tick -> {
            add("<path d='M%d %dV%d' stroke='#d0d7de'/>", x(tick), TOP - 4, bottom);
            add("<text x='%d' y='%d' text-anchor='middle' fill='#57606a'>%dx</text>", x(tick), TOP - 10, tick);
        });
        for (int i = 0; i < rows.size(); i++) {
            drawRow(rows.get(i), TOP + i * ROW);
        }
        add("</svg>");
        return svg.toString();
    }

    private void drawRow(Comparison row, int top) {
        int end = x(row.ratio());
        int baseline = top + 18;
        add("<text x='16' y='%d'>%s</text>", baseline, row.scenario());
        add(
                "<rect x='%d' y='%d' width='%d' height='18' fill='%s'/>",
                Math.min(end, PEER_X), top + 4, Math.abs(end - PEER_X), end < PEER_X ? "#cf222e" : "#0969da");
        add("<text x='%d' y='%d' font-weight='bold'>%.1fx</text>", Math.max(end, PEER_X) + 6, baseline, row.ratio());
        add(
                "<text x='%d' y='%d' text-anchor='end' fill='#57606a'>%,.0f%s; %s %,.0f</text>",
                WIDTH - 16,
                baseline,
                row.ours(),
                row.scenario().unit().suffix(),
                row.peer().title(),
                row.theirs());
    }

    private int x(double ratio) {
        return PEER_X + (int) Math.round(LONGEST_BAR * Math.log(ratio) / Math.log(highest));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
