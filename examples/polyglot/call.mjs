// Calls the JMS service on queue "shout", and takes the answer from a private queue.
import amqp from "amqplib";

const connection = await amqp.connect(process.argv[2]);
const channel = await connection.createChannel();
const { queue } = await channel.assertQueue("", { exclusive: true });

// A text content type is what makes this a TextMessage in Java.
const request = { contentType: "text/plain", replyTo: queue, correlationId: "node-1" };
channel.sendToQueue("shout", Buffer.from("hello from node"), request);

const reply = await new Promise((resolve) => channel.consume(queue, resolve, { noAck: true }));
console.log(`${reply.properties.correlationId}: ${reply.content}`);
await connection.close();
