package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.RegisterDictionary;

/** A dictionary before and after an edit, with the means to try the edit on the data. */
public record EditTrial(
    RegisterDictionary before, RegisterDictionary after, DataProbe probe, ChoicePlaces places) {}
