//! The settings of the chat windows, and the colours of the kinds of message.

use std::cell::{OnceCell, RefCell, RefMut};

use wowlua_vm::{Result, Table, Variadic};

use crate::api::{OrNothing, api, structure};
use crate::{Client, State};

const WINDOWS: usize = 10;

/// The kinds of message, by their default colour. A kind's number is its place here.
const KINDS: [(u32, &str); 36] = [
    (0xFFFFFF, "SAY VOICE_TEXT"),
    (0xFFFF00, "SYSTEM MONEY TARGETICONS ACHIEVEMENT BN_WHISPER_PLAYER_OFFLINE PET_BATTLE_INFO"),
    (0xAAAAFF, "PARTY MONSTER_PARTY"),
    (0x76C8FF, "PARTY_LEADER"),
    (0xFF7F00, "RAID INSTANCE_CHAT"),
    (0xFF4809, "RAID_LEADER INSTANCE_CHAT_LEADER"),
    (0xFF4800, "RAID_WARNING"),
    (0x40FF40, "GUILD GUILD_ACHIEVEMENT GUILD_ITEM_LOOTED"),
    (0x40C040, "OFFICER"),
    (0xFF4040, "YELL MONSTER_YELL"),
    (0xFF80FF, "WHISPER WHISPER_INFORM REPLY AFK DND"),
    (0x00FFF6, "BN_WHISPER BN_WHISPER_INFORM"),
    (0x82C5FF, "BN_INLINE_TOAST_ALERT BN_INLINE_TOAST_BROADCAST"),
    (0xFF8040, "EMOTE TEXT_EMOTE MONSTER_EMOTE"),
    (0xFFFF9F, "MONSTER_SAY"),
    (0xFFB5EB, "MONSTER_WHISPER"),
    (0xFFDD00, "RAID_BOSS_EMOTE RAID_BOSS_WHISPER"),
    (0xFFC0C0, "CHANNEL COMMUNITIES_CHANNEL CHANNEL1 CHANNEL2 CHANNEL3 CHANNEL4 CHANNEL5 CHANNEL6"),
    (0xFFC0C0, "CHANNEL7 CHANNEL8 CHANNEL9 CHANNEL10"),
    (0xC08080, "CHANNEL_JOIN CHANNEL_LEAVE CHANNEL_LIST"),
    (0xC0C0C0, "CHANNEL_NOTICE CHANNEL_NOTICE_USER"),
    (0xFF0000, "IGNORED FILTERED RESTRICTED BG_SYSTEM_HORDE"),
    (0x00AEEF, "BG_SYSTEM_ALLIANCE"),
    (0xFF780A, "BG_SYSTEM_NEUTRAL"),
    (0x00AA00, "LOOT CURRENCY"),
    (0x5555FF, "SKILL"),
    (0x8080FF, "COMBAT_FACTION_CHANGE COMBAT_MISC_INFO OPENING PET_INFO"),
    (0x6F6FFF, "COMBAT_XP_GAIN"),
    (0xE0CA0A, "COMBAT_HONOR_GAIN"),
    (0xFFFFFF, "TRADESKILLS"),
    (0xFFC0C0, "CHANNEL11 CHANNEL12 CHANNEL13 CHANNEL14 CHANNEL15 CHANNEL16 CHANNEL17 CHANNEL18 CHANNEL19"),
    (0xFFC0C0, "CHANNEL20"),
    // These have the colours of their kin, which is unconfirmed.
    (0x82C5FF, "BN_ALERT BN_BROADCAST BN_BROADCAST_INFORM BN_INLINE_TOAST_BROADCAST_INFORM"),
    (0xFFDD00, "QUEST_BOSS_EMOTE ENCOUNTER_EVENT PET_BATTLE_COMBAT_LOG"),
    (0xAAAAFF, "PING"),
    (0x40FF40, "GUILD_DISCORD"),
];

/// The groups of messages that the first window starts with.
const GENERAL_GROUPS: &str = "\
    SYSTEM SAY EMOTE YELL WHISPER PARTY PARTY_LEADER RAID RAID_LEADER RAID_WARNING INSTANCE_CHAT \
    INSTANCE_CHAT_LEADER GUILD OFFICER MONSTER_SAY MONSTER_YELL MONSTER_EMOTE MONSTER_WHISPER \
    MONSTER_BOSS_EMOTE MONSTER_BOSS_WHISPER ERRORS AFK DND IGNORED BG_HORDE BG_ALLIANCE BG_NEUTRAL \
    COMBAT_XP_GAIN COMBAT_HONOR_GAIN COMBAT_FACTION_CHANGE SKILL LOOT CURRENCY MONEY CHANNEL ACHIEVEMENT \
    GUILD_ACHIEVEMENT BN_WHISPER BN_INLINE_TOAST_ALERT";

type Rgb = (f64, f64, f64);
/// A corner of the screen, and the offset from it as a share of the screen.
type Position = (String, f64, f64);

#[derive(Default)]
struct Window {
    name: String,
    font_size: f64,
    color: Rgb,
    alpha: f64,
    is_shown: bool,
    is_locked: bool,
    dock_place: Option<f64>,
    is_uninteractable: bool,
    groups: Vec<String>,
    channels: Vec<String>,
    position: Option<Position>,
    size: Option<(f64, f64)>,
}

struct Settings {
    windows: Vec<Window>,
    colors: Vec<(&'static str, Rgb)>,
}

/// Made at its first use.
#[derive(Default)]
pub(crate) struct ChatSettings(OnceCell<RefCell<Settings>>);

/// Each kind of message with its default colour, in the order of their numbers.
pub(crate) fn chat_kinds() -> impl Iterator<Item = (&'static str, Rgb)> {
    KINDS.into_iter().flat_map(|(color, names)| {
        let [_, r, g, b] = color.to_be_bytes().map(|channel| f64::from(channel) / 255.0);
        names.split(' ').map(move |name| (name, (r, g, b)))
    })
}

fn settings(state: &State) -> RefMut<'_, Settings> {
    let window = |index: usize| {
        let title = ["GENERAL", "COMBAT_LOG"].get(index).and_then(|&name| state.config.global_string(name));
        Window {
            dock_place: title.is_some().then_some(index as f64 + 1.0),
            name: title.unwrap_or_default().into_owned(),
            font_size: 14.0,
            alpha: 40.0 / 255.0,
            is_shown: index == 0,
            is_locked: true,
            groups: GENERAL_GROUPS.split(' ').filter(|_| index == 0).map(String::from).collect(),
            ..Window::default()
        }
    };
    let make = || Settings { windows: (0..WINDOWS).map(window).collect(), colors: chat_kinds().collect() };
    state.api.chat.0.get_or_init(|| make().into()).borrow_mut()
}

/// `None` for the number of a temporary window, which has no settings.
fn window<R>(state: &State, number: f64, work: impl FnOnce(&mut Window) -> R) -> Option<R> {
    settings(state).windows.get_mut((number as usize).checked_sub(1)?).map(work)
}

fn change(state: &State, number: f64, work: impl FnOnce(&mut Window)) {
    window(state, number, work);
}

fn include(list: &mut Vec<String>, name: String, is_included: bool) {
    const MOST_NAMES: usize = 200;
    list.retain(|known| !known.eq_ignore_ascii_case(&name));
    list.extend((is_included && list.len() < MOST_NAMES).then_some(name));
}

fn kind_named(state: &State, name: &str) -> Option<usize> {
    settings(state).colors.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
}

impl Client<'_> {
    /// Tells the UI the settings, as at login. They are a hundred events, so they are sent only on request.
    pub(crate) fn announce_chat_settings(&self) -> Result<()> {
        let is_asked_for = |event| self.state.events.borrow().is_asked_for(event);
        if is_asked_for("UPDATE_CHAT_WINDOWS") {
            self.fire_event("UPDATE_CHAT_WINDOWS", ())?;
        }
        let colors = is_asked_for("UPDATE_CHAT_COLOR").then(|| settings(self.state).colors.clone());
        (colors.into_iter().flatten())
            .try_for_each(|(name, (r, g, b))| self.fire_event("UPDATE_CHAT_COLOR", (name, r, g, b)))
    }
}

api! {
    fn GetChatWindowInfo(state: &State, number: f64) -> OrNothing<(String, f64, f64, f64, f64, f64, bool, bool, Option<f64>, bool)> {
        OrNothing(window(state, number, |it| {
            let (r, g, b) = it.color;
            (it.name.clone(), it.font_size, r, g, b, it.alpha, it.is_shown, it.is_locked, it.dock_place, it.is_uninteractable)
        }))
    }

    fn SetChatWindowName(state: &State, number: f64, name: Option<String>) { change(state, number, |it| it.name = name.unwrap_or_default()) }
    fn SetChatWindowSize(state: &State, number: f64, size: f64) { change(state, number, |it| it.font_size = size) }
    fn SetChatWindowColor(state: &State, number: f64, r: f64, g: f64, b: f64) { change(state, number, |it| it.color = (r, g, b)) }
    fn SetChatWindowAlpha(state: &State, number: f64, alpha: f64) { change(state, number, |it| it.alpha = alpha) }
    fn SetChatWindowShown(state: &State, number: f64, is_shown: bool) { change(state, number, |it| it.is_shown = is_shown) }
    fn SetChatWindowLocked(state: &State, number: f64, is_locked: bool) { change(state, number, |it| it.is_locked = is_locked) }
    fn SetChatWindowUninteractable(state: &State, number: f64, is_so: bool) { change(state, number, |it| it.is_uninteractable = is_so) }

    fn SetChatWindowDocked(state: &State, number: f64, place: wowlua_vm::Value<'gc>) {
        change(state, number, |it| it.dock_place = place.to_number())
    }

    fn GetChatWindowSavedPosition(state: &State, number: f64) -> OrNothing<(String, f64, f64)> {
        OrNothing(window(state, number, |it| it.position.clone()).flatten())
    }

    fn SetChatWindowSavedPosition(state: &State, number: f64, point: String, x: f64, y: f64) {
        change(state, number, |it| it.position = Some((point, x, y)))
    }

    fn GetChatWindowSavedDimensions(state: &State, number: f64) -> OrNothing<(f64, f64)> {
        OrNothing(window(state, number, |it| it.size).flatten())
    }

    fn SetChatWindowSavedDimensions(state: &State, number: f64, width: f64, height: f64) {
        change(state, number, |it| it.size = Some((width, height)))
    }

    fn GetChatWindowMessages(state: &State, number: f64) -> Variadic<String> {
        Variadic(window(state, number, |it| it.groups.clone()).unwrap_or_default())
    }

    fn AddChatWindowMessages(state: &State, number: f64, group: String) { change(state, number, |it| include(&mut it.groups, group, true)) }
    fn RemoveChatWindowMessages(state: &State, number: f64, group: String) { change(state, number, |it| include(&mut it.groups, group, false)) }

    /// Each channel's name, and 0 as it is no zone's.
    fn GetChatWindowChannels(cx: Context<'gc>, number: f64) -> Variadic<wowlua_vm::Value<'gc>> {
        let names = window(State::of(cx), number, |it| it.channels.clone()).unwrap_or_default();
        Variadic(names.iter().flat_map(|name| [cx.string(name).into(), 0.0.into()]).collect())
    }

    fn AddChatWindowChannel(state: &State, number: f64, name: String) -> Option<f64> {
        window(state, number, |it| include(&mut it.channels, name, true)).map(|()| 0.0)
    }

    fn RemoveChatWindowChannel(state: &State, number: f64, name: String) { change(state, number, |it| include(&mut it.channels, name, false)) }

    fn GetChatTypeIndex(state: &State, kind: String) -> usize { kind_named(state, &kind).map_or(0, |index| index + 1) }

    fn C_ChatInfo.GetChatTypeName(state: &State, number: f64) -> Option<&'static str> {
        Some(settings(state).colors.get((number as usize).checked_sub(1)?)?.0)
    }

    fn C_ChatInfo.GetColorForChatType(cx: Context<'gc>, kind: String) -> Result<Option<Table<'gc>>> {
        let color = kind_named(State::of(cx), &kind).map(|index| settings(State::of(cx)).colors[index].1);
        color.map(|(r, g, b)| structure(cx, "colorRGB", &[("r", r.into()), ("g", g.into()), ("b", b.into())])).transpose()
    }

    fn ChangeChatColor(client: &Client, kind: String, r: f64, g: f64, b: f64) -> Result<()> {
        let Some(index) = kind_named(client.state, &kind) else { return Ok(()) };
        settings(client.state).colors[index].1 = (r, g, b);
        client.fire_event("UPDATE_CHAT_COLOR", (kind.to_uppercase(), r, g, b))
    }
}
