//! Starts a client in a profile.

use serde_json::Value;
use wowlua_client::{Client, Config, Scope, Screen};
use wowlua_vm::{Error, Result};
use wowlua_world::profile::Profile;

use crate::framework::show::quote_all;

pub fn screen(given: wowlua_world::profile::Screen) -> Screen {
    let (width, height) = (given.width.get(), given.height.get());
    Screen { width, height, dpi_scale: given.dpi_scale.unwrap_or(1.0), ui_scale: given.ui_scale }
}

/// Gives a client what the game would read from its files. After a reload it has those already.
pub fn configure(profile: &Profile, config: &mut Config) {
    if config.reloading {
        return;
    }
    config.screen = profile.screen.map_or(config.screen, screen);
    profile.bindings.iter().flatten().for_each(|(key, command)| config.bindings.bind(key, command));
    for (addon, scope) in
        config.addons.addons().iter().flat_map(|addon| Scope::BOTH.map(|scope| (addon, scope)))
    {
        let given =
            scope.names(addon).iter().filter_map(|name| Some((name, profile.saved_variables.get(name)?)));
        let source: String = given.map(|(name, value)| format!("{name} = {}\n", to_lua(value))).collect();
        if !source.is_empty() {
            config.saved_variables.set(&addon.name, scope, source.into_bytes());
        }
    }
}

/// Sets the world of a client in which no addon has loaded.
pub fn enter(name: &str, profile: &Profile, client: &Client) -> Result<()> {
    if !client.state.config.reloading {
        let clock = &client.state.clock;
        clock.start_at(profile.uptime.unwrap_or_default());
        profile.time_of_day.into_iter().for_each(|(hour, minute)| clock.set_time_of_day(hour, minute));
    }
    let applied = client.change_world(|world| world.apply_profile(profile))?;
    applied.map_err(|fault| {
        Error::plain(format!("E4401: the profile `{name}` does not fit this flavor: {fault}"))
    })
}

/// A key that spells a whole number becomes that number.
pub fn to_lua(value: &Value) -> String {
    let table = |entries: Vec<String>| format!("{{{}}}", entries.join(",\n"));
    match value {
        Value::Null => "nil".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::String(text) => quote_all(text.as_bytes()),
        Value::Array(items) => table(items.iter().map(to_lua).collect()),
        Value::Object(fields) => {
            let entry = |(key, value): (&String, &Value)| {
                let is_number = key.parse::<i64>().is_ok_and(|number| number.to_string() == *key);
                format!(
                    "[{}] = {}",
                    if is_number { key.clone() } else { quote_all(key.as_bytes()) },
                    to_lua(value)
                )
            };
            table(fields.iter().map(entry).collect())
        }
    }
}
