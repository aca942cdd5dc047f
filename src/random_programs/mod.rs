//! Checks every pass against the renderer, on random programs.
