/**
 * HTTP itself: routes, requests, responses, logins and paging. Each request has a thread of the server's pool.
 */
@NullMarked
package io.turnout.management.internal.http;

import org.jspecify.annotations.NullMarked;
