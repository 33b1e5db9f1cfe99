// Subscribes to a JMS topic, shows what is published, and answers whoever asks for a reply.
const rhea = rheaUmd;
const port = Number(new URLSearchParams(location.search).get("port"));
const connection = rhea.connect({
  connection_details: rhea.websocket_connect(WebSocket)(`ws://${location.hostname}:${port}`, ["amqp"]),
  username: "guest",
  password: "guest",
  reconnect: false,
});

// A sender with no address sends each message to its own "to".
const sender = connection.open_sender({ target: {} });

// The capability is what makes the name a topic and not a queue.
const receiver = connection.open_receiver({ source: { address: "announcements", capabilities: ["topic"] } });

receiver.on("receiver_open", () => sender.send({ to: "visitors", body: "a page is listening" }));

receiver.on("message", ({ message }) => {
  show(message.body);
  if (message.reply_to) {
    sender.send({ to: message.reply_to, correlation_id: message.correlation_id, body: message.body.toUpperCase() });
  }
});

connection.on("disconnected", () => show("(the broker has gone)"));

function show(text) {
  const line = document.createElement("li");
  line.textContent = text;
  document.getElementById("log").append(line);
}
