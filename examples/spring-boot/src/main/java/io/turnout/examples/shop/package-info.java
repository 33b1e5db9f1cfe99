/** A Spring Boot application that names no JMS provider. */
@NullMarked
package io.turnout.examples.shop;

import org.jspecify.annotations.NullMarked;
