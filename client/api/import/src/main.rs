//! Refreshes the built-in tables.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use wowlua_api::Flavor;

/// Rewrites wowlua's API tables and the built-in UI's facts from the game's UI source and wowless's data.
#[derive(Parser)]
struct Arguments {
    /// A folder with a copy of the UI source for each flavor, named as the flavor
    #[arg(long, value_name = "DIR")]
    ui: PathBuf,
    /// A checkout of wowless
    #[arg(long, value_name = "DIR", required_unless_present = "survey")]
    wowless: Option<PathBuf>,
    /// A folder with the game's global colours and strings; without it, the built-in UI's facts stay as they are
    #[arg(long, value_name = "DIR")]
    globals: Option<PathBuf>,
    /// Only log in under each copy, and note what its Lua has made. Run this after the other facts have been rewritten.
    #[arg(long, conflicts_with_all = ["wowless", "globals"])]
    survey: bool,
    /// Where the built-in UI's facts go
    #[arg(long, value_name = "DIR", default_value = "client/builtin/facts")]
    facts: PathBuf,
    /// Where the tables go
    #[arg(long, value_name = "DIR", default_value = "client/api/data")]
    out: PathBuf,
    /// The flavors to refresh
    #[arg(default_values = ["standard", "mists", "tbc", "vanilla"])]
    flavors: Vec<Flavor>,
}

fn write(folder: &Path, name: &str, text: &str) -> Result<(), Box<dyn Error>> {
    let (path, mut file) = (folder.join(name), tempfile::NamedTempFile::new_in(folder)?);
    file.write_all(text.as_bytes())?;
    file.persist(&path)?;
    println!("{}: {} lines", path.display(), text.lines().count());
    Ok(())
}

fn refresh(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let Some(wowless) = &arguments.wowless else {
        return write(&arguments.facts, "survey.tsv", &wowlua_api_import::build_survey(&arguments.ui)?);
    };
    for &flavor in &arguments.flavors {
        let ui = arguments.ui.join(flavor.id());
        let table = wowlua_api_import::build_table(flavor, &ui, wowless)?;
        write(&arguments.out, &format!("{flavor}.txt"), &table)?;
        if wowlua_api_import::is_of_another_patch(flavor, &ui) {
            eprintln!("update the count for {flavor} in `documentation_files`");
        }
    }
    if let Some(globals) = &arguments.globals {
        let skip = |error| eprintln!("skipped {error}");
        for (name, sheet) in wowlua_api_import::build_builtin_facts(&arguments.ui, globals, skip)? {
            write(&arguments.facts, name, &sheet)?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match refresh(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
