use serde_json::json;
use wowlua::session::debug::{BreakpointSpec, Exception};
use wowlua::session::{Clock, End, Launch, OutputKind, Resume, Status};

use crate::{addon, addon_with, brief};

const TESTS: &str = "local t, mock = require('wowlua:test'), require('wowlua:mock')
t.test('first', function()
  mock.nextFrame()
  t.expect(Answer).toBe(42)
end)
t.test('second', function() t.expect(1).toBe(2) end)";

fn in_tests(filter: Option<&str>) -> Launch {
    Launch { test: Some("tests/a.test.lua".into()), filter: filter.map(Into::into), ..Launch::default() }
}

#[test]
fn output_has_no_codes_and_an_error_ends_nothing() {
    let game = addon("print('|cffff0000red|r', '2 |4bag:bags;')\nerror('broken')");
    assert_eq!(game.log_in(), "settled");
    let output = game.output(0);
    assert_eq!((output[0].kind, &*output[0].text), (OutputKind::Printed, "red 2 bags"));
    assert_eq!((output[1].kind, output[1].place.as_ref().unwrap().line), (OutputKind::Error, 2));
    assert_eq!(output.len(), 2, "{output:?}");
    assert_eq!(game.value("IsLoggedIn()"), "true");
}

#[test]
fn the_manual_clock_moves_only_when_told() {
    let game = addon("C_Timer.After(2, function() print(GetTime()) end)");
    game.log_in();
    assert_eq!(game.value("GetTime()"), "0");
    assert_eq!(game.perform(json!({ "type": "advance", "seconds": 3 })), "settled");
    assert_eq!(game.printed(), ["2"]);
}

#[test]
fn the_realtime_clock_runs_frames_unasked() {
    let realtime = Launch { clock: Clock::Realtime, ..Launch::default() };
    let game = addon_with("C_Timer.After(0.05, function()\nDone = true\nend)", &[], realtime);
    let (sender, stops) = std::sync::mpsc::channel();
    game.listen(move |event| {
        if let wowlua::session::Event::Stopped(stop) = event {
            sender.send(stop.stack[1].name.clone()).unwrap();
        }
    });
    game.break_at("Core.lua", &[2]);
    game.start();
    assert_eq!(stops.recv().unwrap(), "timer");
    assert_eq!(game.value("GetTime()"), game.value("GetTime()"));
}

#[test]
fn a_reload_keeps_saved_variables_the_clock_and_breakpoints() {
    let game = addon(
        "local f = CreateFrame('Frame') f:RegisterEvent('PLAYER_LOGIN')
        f:SetScript('OnEvent', function()
          DemoDB = (DemoDB or 0) + 1
        end)",
    );
    game.break_at("Core.lua", &[3]);
    game.log_in();
    game.go(Resume::Continue);
    game.world("Scratch = true mock.advanceTime(5)");
    assert_eq!(game.perform(json!({ "type": "slash", "command": "/reload" })), "(anonymous):3");
    assert_eq!(game.value("DemoDB, Scratch, GetTime()"), "1, nil, 5");
    game.go(Resume::Continue);
    assert_eq!(game.world("mock.reloadUI()"), "(anonymous):3");
    assert_eq!(game.breakpoints()[0].hits, 3);
}

#[test]
fn an_addon_that_always_reloads_ends_the_session() {
    assert!(addon("ReloadUI()").log_in().contains("reloads the UI each time"));
}

#[test]
fn an_action_waits_while_the_game_is_stopped() {
    let game = addon("function Work()\nprint('first')\nend");
    game.break_at("Core.lua", &[2]);
    game.log_in();
    assert_eq!(game.world("Work()"), "Work:2");
    game.world("print('second')");
    game.world("error('third', 0)");
    assert!(game.printed().is_empty());
    assert_eq!(game.go(Resume::Continue), "settled");
    assert_eq!(game.printed()[..2], ["first", "second"]);
    assert!(game.printed()[2].contains("third"));
}

#[test]
fn an_endless_loop_ends_in_an_error() {
    let game = addon("SLASH_SPIN1 = '/spin' SlashCmdList.SPIN = function() while true do end end");
    game.log_in();
    assert_eq!(game.perform(json!({ "type": "slash", "command": "/spin" })), "settled");
    assert!(game.printed()[0].starts_with("script ran too long"));
    assert_eq!(game.value("while true do end"), "script ran too long");
}

#[test]
fn a_loop_without_calls_can_be_paused_and_stopped() {
    let limits = r#"{ "test": { "limits": { "load-instructions": 1e18, "test-instructions": 1e18 } } }"#;
    let limits = limits.replace("1e18", &"9".repeat(17));
    let game = addon_with(
        "print('in') local n = 0\nwhile true do n = n + 1 end",
        &[("wowlua.json", &limits)],
        Launch::default(),
    );
    let (sender, heard) = std::sync::mpsc::channel();
    game.listen(move |_| sender.send(()).unwrap_or(()));
    game.start();
    heard.recv().unwrap();
    game.pause();
    // A pause may come while the chat is still showing that line.
    while brief(&game.wait()) != "main chunk:2" {
        game.resume(Resume::Continue).unwrap();
        game.pause();
    }
    game.resume(Resume::Continue).unwrap();
    game.stop();
    std::assert_matches!(game.status(), Status::Ended(End::Stopped));
    assert_eq!(game.value("1"), "the session has ended");
}

#[test]
fn a_pause_with_nothing_running_stops_between_frames() {
    let game = addon("CreateFrame('Frame'):SetScript('OnUpdate', function()\nUpdated = true\nend)");
    game.log_in();
    game.pause();
    assert_eq!(brief(&game.wait()), "between frames");
    assert_eq!(game.value("(...), Updated"), "\"Demo\", nil");
    assert_eq!(game.go(Resume::Over), "(anonymous):2");
}

#[test]
fn a_panic_ends_the_session_with_its_message() {
    let game = addon("");
    game.log_in();
    let error = game.look(|_| -> wowlua_vm::Result<()> { panic!("on purpose") }).unwrap_err();
    assert!(error.0.ends_with("please report it: on purpose"), "{error}");
}

#[test]
fn a_test_file_ends_the_session_with_its_outcomes() {
    let game = addon_with("Answer = 42", &[("tests/a.test.lua", TESTS)], in_tests(None));
    assert_eq!(game.log_in(), "the session has ended: 1 passed, 1 failed, 0 skipped");
    assert_eq!(game.printed()[0], "passed: first");
    assert!(game.printed()[1].starts_with("FAILED: second\n"));
}

#[test]
fn in_a_test_a_queued_action_runs_with_the_next_frame() {
    let game = addon_with("", &[("tests/a.test.lua", TESTS)], in_tests(Some("first")));
    game.break_at("tests/a.test.lua", &[3]);
    game.log_in();
    assert_eq!(game.frames()[1], "test first");
    game.world("Answer = 42");
    assert_eq!(game.go(Resume::Continue), "the session has ended: 1 passed, 0 failed, 0 skipped");
}

#[test]
fn debugging_changes_no_count_and_no_taint() {
    let core = "local t = setmetatable({}, { __index = function(_, key) return key end })
        function Work(n)
          for _, v in ipairs({ 1, 2, 3 }) do n = n + t[v] end
          pcall(error, coroutine.wrap(function() return n end)())
          print(n, issecure(), issecurevariable('print'), math.random(1000))
        end
        Work(1)";
    let outcome = |is_debugged: bool| {
        let game = addon(core);
        if is_debugged {
            let condition = Some("Work and n + #tostring(n) > 0".into());
            game.set_breakpoints("Core.lua", vec![(3, BreakpointSpec { condition, ..Default::default() })]);
            game.break_on("pcall");
            game.set_exceptions(&[Exception::All, Exception::Taint]);
        }
        game.log_in();
        while let Status::Stopped(_) = game.status() {
            game.value("for i = 1, 100 do local _ = Work end");
            game.scopes(0)
                .unwrap()
                .iter()
                .take(2)
                .for_each(|it| drop(game.variables(it.reference, 0, 9).unwrap()));
            game.go(Resume::Into);
        }
        (game.printed(), game.look(|game| Ok(game.client.lua.instruction_count())).unwrap())
    };
    assert_eq!(outcome(true), outcome(false));
}
