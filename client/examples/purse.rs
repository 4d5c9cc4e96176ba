//! Drives an addon from Rust: loads it from memory, changes the world, and reads what it did.
//!
//! `cargo run -p wowlua-client --example purse`

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use wowlua_addons::{MemoryFiles, Package};
use wowlua_client::{Config, Flavor, Locale, Record, Session};

const TOC: &str = "## Interface: 120001\n## SavedVariables: PurseRecord\nPurse.lua";
const CODE: &str = r#"
    local frame = CreateFrame("Frame")
    frame:RegisterEvent("PLAYER_MONEY")
    frame:SetScript("OnEvent", function() PurseRecord = max(PurseRecord or 0, GetMoney()) end)

    SLASH_PURSE1 = "/purse"
    function SlashCmdList.PURSE()
        C_Timer.After(2, function() print("Most ever: " .. PurseRecord) end)
    end
"#;

fn main() -> Result<(), Box<dyn Error>> {
    // `Package::open` reads a folder on disk.
    let files = MemoryFiles::from_iter([("/Purse/Purse.toc", TOC), ("/Purse/Purse.lua", CODE)]);
    let package = Package::open_in(Arc::new(files), Path::new("/Purse"), &[])?;
    let addons = Arc::new(package.catalog(Flavor::Standard, Locale::default())?);
    let session = Session::start(Config { addons, ..Config::new(Flavor::Standard) })?;
    session.client().login()?;

    // A change to the world fires the game's events.
    for copper in [900, 40] {
        session.client().change_world(|world| world.set_money(copper))??;
    }
    assert_eq!(session.lua().eval::<u64>("return PurseRecord")?, 900);

    // A reload is a new session, which starts from the saved variables of the old one.
    let session = Session::start(session.reload()?)?;
    let client = session.client();
    client.login()?;
    client.slash("/purse")?;
    client.advance_time(3.0)?;
    let records = client.take_records();
    std::assert_matches!(&records[..], [Record::Printed(line)] if line == "Most ever: 900");
    println!("{records:?}");
    Ok(())
}
