package io.turnout.appservers.shop;

import jakarta.ejb.EJB;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import javax.naming.NamingException;

/** Does what the path names, with the query as its text, and answers "ok" or the exception. */
@WebServlet("/*")
public class ShopServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @EJB
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private Clerk clerk;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String text = request.getQueryString();
        try {
            switch (request.getPathInfo()) {
                case "/invoice" -> clerk.invoice(text);
                case "/invoice-and-roll-back" -> clerk.invoiceAndRollBack(text);
                case "/parcel" -> clerk.sendParcel(text);
                case "/health" -> connect().close();
                case "/two-sessions" -> openTwoSessions();
                default -> throw new IllegalArgumentException(request.getPathInfo());
            }
            response.getWriter().print("ok");
        } catch (JMSException | NamingException | RuntimeException e) {
            log(request.getPathInfo(), e);
            response.getWriter().print(e);
        }
    }

    private static void openTwoSessions() throws JMSException, NamingException {
        try (Connection connection = connect()) {
            connection.createSession();
            connection.createSession();
        }
    }

    private static Connection connect() throws JMSException, NamingException {
        return Resources.named("jms/turnout", ConnectionFactory.class).createConnection();
    }
}
