/** What a pool implements to serve a {@link io.turnout.jms.ContainerConnectionFactory}. Any thread may call it. */
@NullMarked
package io.turnout.jms.container;

import org.jspecify.annotations.NullMarked;
