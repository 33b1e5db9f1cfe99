package io.turnout.examples.orders;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;

/** POST places an order, and GET lists what has been shipped. */
@WebServlet(urlPatterns = "/", loadOnStartup = 1)
public class OrderServlet extends HttpServlet {
    @Inject
    OrderBook book;

    @Override
    public void init() throws ServletException {
        try {
            book.createTables();
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        request.setCharacterEncoding("UTF-8");
        String id = request.getParameter("id");
        String item = request.getParameter("item");
        if (id == null || item == null) {
            answer(response, HttpServletResponse.SC_BAD_REQUEST, "an order needs an id and an item");
            return;
        }
        try {
            book.place(id, item);
            answer(response, HttpServletResponse.SC_ACCEPTED, "order " + id + " placed: " + item);
        } catch (SQLIntegrityConstraintViolationException duplicate) {
            answer(response, HttpServletResponse.SC_CONFLICT, "order " + id + " refused: its id is taken");
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            answer(response, HttpServletResponse.SC_OK, String.join("\n", book.shipments()));
        } catch (SQLException e) {
            throw new ServletException(e);
        }
    }

    private static void answer(HttpServletResponse response, int status, String text) throws IOException {
        response.setStatus(status);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter().println(text);
    }
}
