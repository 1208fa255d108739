//! Exploring and tables of distances, by rank and by hash, held against Dijkstra's algorithm.

mod dials;
mod distances;
mod exploring;
mod prefetching;
mod ranks;
mod web;
