package dev.annals.internal.profile;

import dev.annals.internal.sql.dictionary.Part;
import org.jooq.Field;
import org.jooq.QueryPart;

/**
 * What one part gives to one variable.
 *
 * @param rows where the value is read from
 */
record Feed(Part part, QueryPart rows, Field<?> value) {}
