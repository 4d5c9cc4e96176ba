//! Entering and leaving the world.

use std::cell::Cell;

use wowlua_vm::Result;

use crate::api::api;
use crate::{Client, Config, SavedVariables};

#[derive(Default)]
pub(crate) struct State {
    logged_in: Cell<bool>,
    in_world: Cell<bool>,
    reload_requested: Cell<bool>,
}

/// What tells of the account's settings. Addons that read Edit Mode's layouts at `PLAYER_LOGIN` work in the
/// game, so those come before it too. The order is otherwise unconfirmed.
const SETTINGS_EVENTS: &[&str] =
    &["BINDINGS_LOADED", "UPDATE_BINDINGS", "DISPLAY_SIZE_CHANGED", "UPDATE_SHAPESHIFT_FORMS"];

/// What tells of the character. In the game their order varies, and some come earlier.
const CHARACTER_EVENTS: &[&str] = &[
    "UPDATE_MACROS",
    "SKILL_LINES_CHANGED",
    "UPDATE_FACTION",
    "CURRENCY_DISPLAY_UPDATE",
    "TRAIT_CONFIG_LIST_UPDATED",
    "PLAYER_TALENT_UPDATE",
    "SPELLS_CHANGED",
    "UPDATE_INVENTORY_DURABILITY",
    "BAG_UPDATE_DELAYED",
    "QUEST_LOG_UPDATE",
    "ZONE_CHANGED_NEW_AREA",
    "UPDATE_INSTANCE_INFO",
    "UPDATE_PENDING_MAIL",
];

api! {
    fn C_SettingsUtil.NotifySettingsLoaded(client: &Client) -> Result<()> { client.announce_all(&["SETTINGS_LOADED"]) }
    fn IsLoggedIn(state: &State) -> bool { state.login.logged_in.get() }
    fn IsPlayerInWorld(state: &State) -> bool { state.login.in_world.get() }
    fn C_UI.Reload(client: &Client) { client.request_reload() }
}

impl Client<'_> {
    /// Finishes [loading](Client::load_addons) and enters the world. Does nothing the second time.
    pub fn login(&self) -> Result<()> {
        if self.is_logged_in() {
            return Ok(());
        }
        self.finish_loading()?;
        // Sources disagree on where these two fall.
        self.fire_event("VARIABLES_LOADED", ())?;
        self.announce_chat_settings()?;
        let (has_blizzards_ui, is_full) =
            (self.state.blizzard.is_present, self.state.world().has_login_events);
        if has_blizzards_ui || is_full {
            self.announce_all(SETTINGS_EVENTS)?;
            self.announce_layouts()?;
        }
        self.fire_event("SPELLS_CHANGED", ())?;
        self.state.login.logged_in.set(true);
        self.fire_event("PLAYER_LOGIN", ())?;
        let reloading = self.state.config.reloading;
        if has_blizzards_ui || is_full {
            self.announce_all(&["COOLDOWN_VIEWER_DATA_LOADED"])?;
        }
        self.enter_world(!reloading, reloading)?;
        if is_full && !has_blizzards_ui {
            // Blizzard's UI sets this off itself.
            self.announce_all(&["SETTINGS_LOADED"])?;
        }
        if is_full {
            self.fire_event("BAG_UPDATE", 0)?;
            self.announce_all(CHARACTER_EVENTS)?;
        }
        if has_blizzards_ui || is_full {
            self.announce_all(&["FIRST_FRAME_RENDERED"])?;
        }
        Ok(())
    }

    /// Fires those of the events that the flavor has, without payloads.
    fn announce_all(&self, events: &[&'static str]) -> Result<()> {
        self.change_world(|world| events.iter().for_each(|event| world.announce(event, Vec::new())))
    }

    /// Passes through a loading screen, as on the way into an instance. `travel` runs while it shows.
    pub fn show_loading_screen(&self, travel: impl FnOnce() -> Result<()>) -> Result<()> {
        self.fire_event("LOADING_SCREEN_ENABLED", ())?;
        self.leave_world()?;
        travel()?;
        self.enter_world(false, false)
    }

    fn enter_world(&self, is_initial_login: bool, is_reloading: bool) -> Result<()> {
        self.state.login.in_world.set(true);
        self.fire_event("PLAYER_ENTERING_WORLD", (is_initial_login, is_reloading))?;
        self.fire_event("LOADING_SCREEN_DISABLED", ())
    }

    fn leave_world(&self) -> Result<()> {
        self.fire_event("PLAYER_LEAVING_WORLD", ())?;
        self.state.login.in_world.set(false);
        Ok(())
    }

    pub fn is_logged_in(&self) -> bool {
        self.state.login.logged_in.get()
    }

    /// Leaves the world and writes the saved variables. The session has no further use.
    pub fn logout(&self) -> Result<SavedVariables> {
        self.leave_world()?;
        self.fire_event("ADDONS_UNLOADING", false)?;
        self.fire_event("PLAYER_LOGOUT", ())?;
        self.write_saved_variables()
    }

    /// Logs out, and gives what to start the session after the reload with.
    pub fn reload(&self) -> Result<Config> {
        let saved_variables = self.logout()?;
        let (addon_choices, start) = (self.state.loader.choices(), self.state.clock.moment());
        let bindings = self.state.input.saved_bindings();
        Ok(Config {
            bindings,
            saved_variables,
            addon_choices,
            start,
            reloading: true,
            screen: self.screen(),
            ..self.state.config.clone()
        })
    }

    /// As `ReloadUI()`. The running code carries on, but no further frame runs.
    pub fn request_reload(&self) {
        self.state.login.reload_requested.set(true);
    }

    /// Lets frames run again after a [request](Client::request_reload).
    pub fn cancel_reload(&self) {
        self.state.login.reload_requested.set(false);
    }

    /// Whether the owner of the session should now [reload](Client::reload) it.
    pub fn reload_requested(&self) -> bool {
        self.state.login.reload_requested.get()
    }
}
