//! Benchmarks of frogbit. This library exists so that the README's code is compiled and run as doc
//! tests, which a published crate cannot do for a file outside its own folder.

#![cfg_attr(doctest, doc = include_str!("../../README.md"))]
#![forbid(unsafe_code)]
