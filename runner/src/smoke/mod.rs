//! Plays with an addon as a player would, and gathers the errors that come of it.
//!
//! Every step is a line of a test. So the steps to an error can be played again, shortened, and
//! printed as a test that fails in the same way.

mod explore;
mod findings;
mod play;
mod random;
mod scenes;
mod shrink;
mod steps;
mod tour;

use std::io;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use wowlua_api::Flavor;

pub use self::findings::{Finding, Gap, Kind};
use self::play::Play;
use crate::events::{Failure, FileReport, Outcome, TestReport};
use crate::exit::Exit;
use crate::framework::Plan;
use crate::schedule::run_in_order;

/// Only so many errors have their steps shortened, as each try takes a new client.
const MOST_SHRUNK: usize = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub login_only: bool,
    /// Steps to take after the tour.
    pub random: Option<Random>,
}

#[derive(Clone, Copy, Debug)]
pub struct Random {
    pub seed: u64,
    pub steps: u32,
}

impl Random {
    /// Either number asks for random steps.
    pub fn asked(seed: Option<u64>, steps: Option<u32>) -> Option<Self> {
        (seed.is_some() || steps.is_some())
            .then(|| Self { seed: seed.unwrap_or(1), steps: steps.unwrap_or(200) })
    }
}

#[derive(Debug)]
pub struct Report {
    pub addon: String,
    pub runs: Vec<Run>,
    /// Each distinct error once, in the order in which they first happened.
    pub findings: Vec<Finding>,
}

/// The play on one flavor.
#[derive(Debug)]
pub struct Run {
    pub flavor: Flavor,
    /// What the player did, as in `2 commands`.
    pub done: Vec<String>,
    /// The highest `Interface` that the TOC names for this flavor, if that is of an earlier patch.
    pub older_interface: Option<u32>,
    /// The message of a panic in wowlua itself.
    pub crash: Option<String>,
    pub duration: Duration,
}

/// Plays on each of the project's flavors. It writes no file.
pub fn run(plan: &Plan, options: &Options, threads: usize) -> io::Result<Report> {
    let (mut runs, mut found) = (Vec::new(), IndexMap::new());
    let play = |&flavor: &Flavor| {
        let (started, mut play) = (Instant::now(), Play::start(plan, flavor));
        let older_interface = older_interface(&play, flavor);
        let done = tour::take(&mut play, options);
        (done, older_interface, play.into_sightings(), started.elapsed())
    };
    run_in_order(&plan.project.flavors, threads, play, |&flavor, result| {
        let crash = result.as_ref().err().cloned();
        let (done, older_interface, sightings, duration) = result.unwrap_or_default();
        runs.push(Run { flavor, done, older_interface, crash, duration });
        for (key, sighting) in sightings {
            let known: &mut findings::Sighting = found.entry(key).or_insert(sighting);
            known.finding.flavors.push(flavor.to_string());
        }
        Ok(())
    })?;

    let (found, mut findings): (Vec<_>, _) = (found.into_iter().enumerate().collect(), Vec::new());
    let as_seen = |sighting: &findings::Sighting| sighting.finding.clone().reached_by(sighting.steps());
    let explain = |(number, (key, sighting)): &(usize, (findings::Key, findings::Sighting))| match *number {
        ..MOST_SHRUNK => shrink::explain(plan, key, sighting, options.random.is_some()),
        _ => as_seen(sighting),
    };
    run_in_order(&found, threads, explain, |(_, (_, sighting)), finding| {
        findings.push(finding.unwrap_or_else(|_| as_seen(sighting)));
        Ok(())
    })?;
    Ok(Report { addon: plan.project.name().to_owned(), runs, findings })
}

fn older_interface(play: &Play, flavor: Flavor) -> Option<u32> {
    let toc = &play.client()?.state.config.addons.main().filter(|addon| addon.toc.out_of_date)?.toc;
    toc.interfaces.iter().copied().filter(|&number| Flavor::from_interface(number) == Some(flavor)).max()
}

impl Report {
    pub fn exit(&self) -> Exit {
        if self.runs.iter().any(|run| run.crash.is_some()) {
            Exit::Internal
        } else if self.findings.is_empty() {
            Exit::Success
        } else {
            Exit::Failed
        }
    }

    pub fn findings_on(&self, flavor: Flavor) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.flavors.contains(&flavor.to_string()))
    }

    /// As one test on each flavor, for the reporters of `wowlua test`.
    pub fn as_tests(&self) -> impl Iterator<Item = FileReport> {
        self.runs.iter().map(|Run { flavor, crash, duration, .. }| {
            let causes: Vec<_> = self.findings_on(*flavor).map(|finding| finding.cause.clone()).collect();
            let outcome = match crash.clone() {
                Some(message) => Outcome::Crashed { message },
                None if causes.is_empty() => Outcome::Passed,
                None => Outcome::Failed(Failure { causes, ..Failure::default() }),
            };
            let tests =
                vec![TestReport { duration: *duration, ..TestReport::new("loads and logs in", outcome) }];
            FileReport { path: self.addon.clone(), flavor: *flavor, duration: *duration, tests }
        })
    }
}
