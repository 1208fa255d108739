//! Benchmarks of frogbit. This library exists so that the code in the README and the manual is compiled
//! and run as doc tests, which a published crate cannot do for a file outside its own folder.

#![cfg_attr(doctest, doc = include_str!("../../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/library.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/puzzles.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/scores.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/spaces.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/bitboards.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/lanes.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/sweeps.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/paths.md"))]
#![cfg_attr(doctest, doc = include_str!("../../docs/lab.md"))]
#![forbid(unsafe_code)]
