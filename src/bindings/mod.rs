//! Typed host-language modules made from the reflection.
