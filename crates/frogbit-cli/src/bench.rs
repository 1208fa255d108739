//! The `bench` command, which runs fixed work and reports its speed.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use frogbit::paint::bench::{Failure, Job};
use frogbit::{Settings, Stats};
use serde_json::json;

use crate::answer::{Answer, Status};
use crate::search::SearchArgs;

#[derive(Args)]
pub(crate) struct Bench {
    #[command(flatten)]
    search: SearchArgs,
}

impl Bench {
    pub(crate) fn run(self) -> Result<Answer> {
        ensure!(self.search.seed == 0, "bench runs fixed work, and has no use for --seed");
        let cpu = self.search.cpu()?;
        let rows = self.search.run_quietly(|settings| {
            // The signature comes from one thread, where node counts repeat.
            let mut teams = vec![1, rayon::current_num_threads()];
            teams.dedup();
            let began = Instant::now();
            let work = teams.into_iter().flat_map(|threads| Job::ALL.map(|job| (job, threads)));
            work.map(|(job, threads)| {
                let mut settings = Settings { threads: Some(threads), ..settings.clone() };
                settings.limits.time =
                    settings.limits.time.map(|time| time.saturating_sub(began.elapsed()));
                Ok((job, job.run(cpu, &settings)?))
            })
            .collect::<Result<Vec<_>, _>>()
        })?;
        let rows = match rows {
            Err(Failure::Stopped(reason)) => return Ok(Answer::stopped(reason)),
            rows => rows?,
        };
        let mut total = Stats::default();
        total.threads = 1;
        for (_, alone) in rows.iter().filter(|(_, stats)| stats.threads == 1) {
            total.nodes += alone.nodes;
            total.elapsed += alone.elapsed;
        }
        let mut answer = Answer::new(Status::Complete)
            .line("job        threads       nodes  seconds  nodes a second");
        let mut jobs = Vec::new();
        for (job, stats @ Stats { nodes, threads, elapsed, .. }) in rows {
            let (seconds, rate) = (elapsed.as_secs_f64(), stats.rate());
            answer = answer.line(format!(
                "{job:10} {threads:7} {nodes:11} {seconds:8.3} {:14.1}M",
                rate / 1e6
            ));
            jobs.push(json!({"job": job.to_string(), "threads": threads, "nodes": nodes, "seconds": seconds}));
        }
        Ok(answer
            .line(format!("signature {}", total.nodes))
            .with("signature", total.nodes)
            .with("jobs", jobs)
            .cost(total, cpu))
    }
}
