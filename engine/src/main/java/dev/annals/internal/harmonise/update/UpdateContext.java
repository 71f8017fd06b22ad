package dev.annals.internal.harmonise.update;

import dev.annals.BuildOptions;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;

/** What the updates of a store's registers share. */
public record UpdateContext(
    StoreLayout layout, PartInventory inventory, MovedSources relocations, BuildOptions options) {}
