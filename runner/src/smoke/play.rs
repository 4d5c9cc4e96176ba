//! One player's session on one flavor: takes steps, goes through reloads, and keeps what went wrong.

use std::sync::Arc;

use indexmap::IndexMap;
use wowlua_api::Flavor;
use wowlua_client::{Client, Config, Origin, Record};
use wowlua_vm::Error;

use super::findings::{self, Finding, Key, Sighting};
use super::steps::{Step, Taken};
use crate::events::Cause;
use crate::framework::Plan;
use crate::framework::driver::{Driver, Ran};

/// Where the player starts, unless the manifest names a profile.
const PROFILE: &str = "smoke";
/// A test may reload no more often.
const MOST_RELOADS: usize = 20;
const MOST_FINDINGS: usize = 200;
const MOST_PRINTED: usize = 500;
/// What a new client costs, besides its addons' instructions.
const WORK_PER_CLIENT: u64 = 1_000_000;
/// Data and widgets take time that no instruction shows.
const WORK_PER_BYTE: u64 = 4;

pub fn profile(plan: &Plan) -> &str {
    plan.project.settings.profile.as_deref().unwrap_or(PROFILE)
}

pub struct Play<'a> {
    plan: &'a Plan,
    flavor: Flavor,
    /// `None` once the play is over.
    driver: Option<Driver<'a>>,
    pub history: Vec<Taken>,
    pub reloads: usize,
    /// The chat lines that nobody has read yet.
    pub printed: Vec<String>,
    /// Each with the number of steps that had been taken.
    found: IndexMap<Key, (Finding, usize)>,
    /// Where an error from a gap first stopped a file as it loaded.
    cut_short: Option<String>,
    /// The instructions of the clients that have ended.
    work: u64,
}

impl<'a> Play<'a> {
    /// Loads the addon and logs in.
    pub fn start(plan: &'a Plan, flavor: Flavor) -> Self {
        let (history, printed, found, cut_short) = Default::default();
        let mut play =
            Self { plan, flavor, driver: None, history, reloads: 0, printed, found, cut_short, work: 0 };
        play.enter(None);
        play
    }

    fn enter(&mut self, config: Option<Config>) {
        let driver = match Driver::start(self.plan, self.flavor, profile(self.plan), config) {
            Ok(driver) => driver,
            Err(error) => return self.note_failure(&error, "start the client"),
        };
        let loaded = driver.load();
        self.driver = Some(driver);
        self.settle(loaded, "load the addon");
        // Its files have not run, so whatever followed would only bury that message.
        if self.found.values().any(|(finding, _)| finding.message.contains(wowlua_addons::LACKS_EXTERNALS)) {
            return self.end_client();
        }
        if let Some(ran) = self.driver.as_ref().map(Driver::log_in) {
            self.settle(ran, "log in");
        }
    }

    pub fn client(&self) -> Option<Client<'_>> {
        self.driver.as_ref().map(Driver::client)
    }

    pub fn is_over(&self) -> bool {
        self.driver.is_none()
    }

    /// How many instructions all of it has taken.
    pub fn work(&self) -> u64 {
        let of = |lua: &wowlua_vm::Lua| lua.instruction_count() + lua.memory_allocated() * WORK_PER_BYTE;
        self.work + self.client().map_or(0, |client| WORK_PER_CLIENT + of(client.lua))
    }

    pub fn has_found(&self, key: &Key) -> bool {
        self.found.contains_key(key)
    }

    /// Takes a step that `after` has made possible. Gives its place in the history, or `None` if the
    /// player could not take it.
    pub fn take(&mut self, step: &Step, after: Option<usize>) -> Option<usize> {
        let driver = self.driver.as_ref()?;
        let ran = driver.run(&step.code);
        // A step may call a function that the addon has replaced.
        let is_in_addon =
            |error: &Error| error.traceback().is_some_and(|it| !driver.explainer().stack(it).is_empty());
        let is_refused = matches!(&ran, Ran::Raised(error) if error.is_catchable() && !is_in_addon(error));
        let (index, known) = (self.history.len(), self.found.len());
        self.history.push(Taken { step: step.clone(), after, has_reloaded: matches!(ran, Ran::Reloaded(_)) });
        match ran {
            Ran::Reloaded(config) => self.reload(*config, *step == Step::log_out()),
            _ if is_refused => self.collect("log in"),
            Ran::Raised(error) if error.is_catchable() => {
                self.collect("log in");
                self.note_failure(&error, "log in");
            }
            ran => self.settle(ran, "log in"),
        }
        // A click that is refused may still have moved the mouse onto something that failed.
        if is_refused && self.found.len() == known {
            self.history.pop();
            return None;
        }
        Some(index)
    }

    /// The same, with the pause that follows an action.
    pub fn act(&mut self, step: &Step, after: Option<usize>) -> Option<usize> {
        let index = self.take(step, after)?;
        self.take(&Step::pause(), Some(index)).or(Some(index))
    }

    fn reload(&mut self, config: Config, is_last: bool) {
        self.collect("log in");
        self.end_client();
        if !is_last && self.reloads < MOST_RELOADS {
            self.reloads += 1;
            self.enter(Some(config));
        }
    }

    fn end_client(&mut self) {
        self.work = self.work();
        self.driver = None;
    }

    /// An error that no handler could catch, such as a spent budget, ends the play.
    fn settle(&mut self, ran: Ran, start: &str) {
        self.collect(start);
        if let Ran::Raised(error) = ran {
            self.note_failure(&error, start);
            self.end_client();
        }
    }

    fn note_failure(&mut self, error: &Error, start: &str) {
        let cause = self.driver.as_ref().map(|driver| driver.explainer().error(error));
        let finding = Finding::new(error.to_string(), cause.unwrap_or_else(|| Cause::new(error.to_string())));
        let key = (String::new(), finding.message.clone());
        let first = (Finding { steps: vec![start.into()], ..finding }, self.history.len());
        self.found.entry(key).or_insert(first).0.count += 1;
    }

    /// `start` is how far the first client had got, which begins each error's steps.
    fn collect(&mut self, start: &str) {
        let Some(driver) = &self.driver else { return };
        let start = if self.history.is_empty() { start } else { "log in" };
        for record in driver.client().take_records() {
            let Some(key) = findings::key(&record) else {
                if let (Record::Printed(line), ..MOST_PRINTED) = (&record, self.printed.len()) {
                    self.printed.push(wowlua_ui::text::plain(line));
                }
                continue;
            };
            if !self.found.contains_key(&key)
                && self.found.len() < MOST_FINDINGS
                && let Some(mut finding) = Finding::of(&record, &driver.explainer())
            {
                let is_loading = matches!(&record, Record::Error(error) if error.origin == Origin::Load);
                let may_follow = finding.kind == findings::Kind::Warning || finding.message.contains("nil");
                match (&finding.gap, &self.cut_short) {
                    (Some(_), None) if is_loading => self.cut_short = finding.place.clone(),
                    (None, Some(place)) if finding.help.is_none() && may_follow => {
                        finding.help =
                            Some(format!("a gap stopped a file at {place}, which may have caused this"));
                    }
                    _ => {}
                }
                self.found.insert(
                    key.clone(),
                    (Finding { steps: vec![start.into()], ..finding }, self.history.len()),
                );
            }
            self.found.entry(key).and_modify(|(finding, _)| finding.count += 1);
        }
    }

    pub fn into_sightings(self) -> Vec<(Key, Sighting)> {
        let (flavor, history) = (self.flavor, Arc::<[Taken]>::from(self.history));
        let sighting = |(finding, length)| Sighting { finding, flavor, history: history.clone(), length };
        self.found.into_iter().map(|(key, found)| (key, sighting(found))).collect()
    }
}
