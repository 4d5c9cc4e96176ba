//! A package's world profiles: finding them, saying what is wrong with them, and starting a client in one.

mod named;
mod place;
mod start;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::Value;
use wowlua_analysis::Diagnostic;
use wowlua_api::Flavor;
use wowlua_world::Fault;
use wowlua_world::profile::{BUILT_IN, Profile};

pub use self::named::named_in;
pub use self::start::{configure, enter, screen, to_lua};
use crate::framework::did_you_mean;
use crate::package::manifest;
use crate::package::sources::Sources;

const FOLDER: &str = "tests/profiles/";
const EXTENSION: &str = ".json";

/// By name, in lower case: a file's name may be in any letter case.
#[derive(Default)]
pub struct Profiles(BTreeMap<String, Arc<Profile>>);

impl Profiles {
    /// Every profile of the package, used or not, and what is wrong with them and with the manifest's
    /// choice. `flavors` are all of the package's.
    pub fn read(sources: &Sources, flavors: &[Flavor]) -> (Self, Vec<Diagnostic>) {
        let flavors: Vec<_> = Flavor::ALL.into_iter().filter(|flavor| flavors.contains(flavor)).collect();
        let (mut profiles, mut problems) = (Self::default(), Vec::new());
        for path in &sources.main.tree.paths {
            let lower = path.to_lowercase();
            let Some(name) = lower.strip_circumfix(FOLDER, EXTENSION) else {
                continue;
            };
            let text = std::fs::read_to_string(sources.root().join(path));
            let text = text.map_err(|error| {
                let problem = match error.kind() {
                    std::io::ErrorKind::InvalidData => {
                        "the profile is not UTF-8 text; save it as UTF-8".into()
                    }
                    _ => format!("the profile cannot be read: {error}"),
                };
                Diagnostic::new("E4400", problem, path, 1).into()
            });
            let profile = text.and_then(|text| parse(path, text.trim_start_matches('\u{feff}'), &flavors));
            // One that is broken is not also missing.
            let profile = profile.map_err(|problem| problems.push(*problem)).unwrap_or_default();
            profiles.0.insert(name.to_owned(), Arc::new(profile));
        }
        if let Some(Err(message)) = sources.manifest().test.profile.as_ref().map(|name| profiles.get(name)) {
            let text = std::fs::read_to_string(sources.root().join(manifest::FILE_NAME)).unwrap_or_default();
            let text = text.trim_start_matches('\u{feff}');
            let marked = place::of_path(text, &["test".into(), "profile".into()]);
            problems.push(place::diagnostic("E4402", message, manifest::FILE_NAME, text.as_bytes(), marked));
        }
        (profiles, problems)
    }

    /// The package's own comes before a built-in one.
    pub fn get(&self, name: &str) -> Result<Arc<Profile>, String> {
        static PARSED: LazyLock<BTreeMap<&str, Arc<Profile>>> = LazyLock::new(|| {
            let parse = |text| Profile::read(&serde_json::from_str(text).ok()?).ok();
            BUILT_IN
                .iter()
                .map(|&(name, text)| (name, parse(text).expect("a test reads it").into()))
                .collect()
        });
        let key = name.to_lowercase().replace('\\', "/");
        self.0.get(&key).or_else(|| PARSED.get(&*key)).cloned().ok_or_else(|| {
            let known = self.0.keys().map(String::as_str).chain(BUILT_IN.iter().map(|profile| profile.0));
            format!("there is no profile {FOLDER}{name}{EXTENSION}{}", did_you_mean(name, known))
        })
    }

    /// What is wrong with the profile that a test file names.
    pub fn check_test(&self, path: &str, source: &[u8]) -> Option<Diagnostic> {
        let (name, marked) = named_in(source)?;
        Some(place::diagnostic("E4402", self.get(&name).err()?, path, source, marked))
    }
}

fn parse(path: &str, text: &str, flavors: &[Flavor]) -> Result<Profile, Box<Diagnostic>> {
    let problem =
        |code, message, marked| Box::new(place::diagnostic(code, message, path, text.as_bytes(), marked));
    let json: Value = serde_json::from_str(text).map_err(|error| {
        let at = place::offset(text, error.line(), error.column());
        problem("E4400", manifest::not_json(text, &error), at..at + 1)
    })?;
    if !json.is_object() {
        return Err(problem("E4400", "a profile is one JSON object".to_owned(), place::of_path(text, &[])));
    }
    let checked = Profile::read(&json).and_then(|profile| {
        check_screen(&profile)?;
        profile.check(flavors).map(|()| profile)
    });
    checked.map_err(|fault| problem("E4401", fault.to_string(), place::of_path(text, &fault.path)))
}

fn check_screen(profile: &Profile) -> Result<(), Fault> {
    let Some(Err(message)) = profile.screen.map(|given| screen(given).check()) else { return Ok(()) };
    // The message names the key in backticks.
    let key = message.split('`').nth(1).unwrap_or_default();
    Err(Fault::new(&message).under(key).under("screen"))
}
