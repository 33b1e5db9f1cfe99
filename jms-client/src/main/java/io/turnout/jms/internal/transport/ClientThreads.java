package io.turnout.jms.internal.transport;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The daemon threads that all connections share. They end when the last connection lets go. */
public final class ClientThreads {
    private static final int IDLE_WORKER_SECONDS = 10;
    private static @Nullable ClientThreads shared;
    private static int users;

    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            named("turnout-client-io"),
            Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());

    // Unbounded, because a listener may block until another one has run. A session uses at most two at a time.
    private final ExecutorService workers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_WORKER_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            named("turnout-client-worker"),
            (late, pool) -> pool.getThreadFactory().newThread(late).start());

    private ClientThreads() {}

    public static synchronized ClientThreads acquire() {
        if (shared == null) {
            shared = new ClientThreads();
        }
        users++;
        return shared;
    }

    /** Gives back one {@link #acquire}. Work that is running is never interrupted. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing does not wait for threads that have no work left.
    public static synchronized void release() {
        if (--users == 0 && shared != null) {
            shared.loops.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            shared.workers.shutdown();
            shared = null;
        }
    }

    public EventLoop nextLoop() {
        return loops.next();
    }

    /** Runs whatever may block: listeners and reconnection. */
    public Executor workers() {
        return workers;
    }

    static SocketChannel newSocket() {
        return Epoll.isAvailable() ? new EpollSocketChannel() : new NioSocketChannel();
    }

    private static ThreadFactory named(String name) {
        ThreadFactory daemons = new DefaultThreadFactory(name, true);
        return task -> {
            Thread thread = daemons.newThread(task);
            // An inherited loader would pin whichever application happened to start the thread.
            thread.setContextClassLoader(ClientThreads.class.getClassLoader());
            return thread;
        };
    }
}
