//! Draws a fragment shader on the CPU.
