//! What ranks give, and wrong ones.

use frogbit_engine::{Cpu, InLanes, Search, Stop};

use super::dials::Dials;

#[test]
fn ranks_in_lanes_give_the_distances_of_the_dials() {
    let steps = |dials: [u64; 5]| dials.iter().map(|&mark| mark.min(5 - mark)).sum::<u64>();
    for cpu in Cpu::present() {
        let dials = InLanes::new(Dials::<5>::new(5)).with_cpu(cpu).unwrap();
        let table = Search::new(&dials).distances().outcome.unwrap();
        assert!(
            table.len() == 3125 && table.iter().all(|(dials, distance)| distance == steps(dials))
        );
        let near = Search::new(&dials).max_length(1).distances().outcome.unwrap();
        let exploration = Search::new(&dials).explore().outcome;
        assert_eq!(
            (near.len(), exploration.counts()[1], exploration.farthest().map(steps).sum()),
            (11, 10, 320u64)
        );
    }
}

#[test]
fn ranks_take_two_bits_to_explore_and_a_byte_for_distances() {
    let dials = InLanes::new(Dials::<2>::new(2000));
    let within = |bytes| Search::new(&dials).max_length(20).memory_limit(bytes);
    assert_eq!(
        [within(1_100_000), within(900_000)].map(|search| search.explore().outcome.total()),
        [Ok(841), Err(Stop::Memory)]
    );
    let lens = [within(4_300_000), within(3_900_000)]
        .map(|search| search.distances().outcome.map(|table| table.len()));
    assert_eq!(lens, [Ok(841), Err(Stop::Memory)]);
}

#[test]
#[should_panic(expected = "out of range")]
fn a_rank_out_of_range_is_caught() {
    let _ = Search::new(&InLanes::new(Dials::<2> { end: 24, ..Dials::new(5) })).explore();
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "share the rank")]
fn a_shared_rank_is_caught() {
    let _ = Search::new(&InLanes::new(Dials::<2> { base: 4, ..Dials::new(5) })).explore();
}
