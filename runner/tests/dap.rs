//! Plays an editor to `wowlua debug`.
//!
//! The messages are held against the protocol's JSON schema, which the crate `debugserver-types` has.
//! That test is ignored until `.ci/run` has installed the validator.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};
use wowlua::output::write_file;

use self::support::{Scratch, wowlua};

const FILES: [(&str, &str); 3] = [
    ("Shop.toc", "## Interface: 120001\nsrc/Core.lua\n"),
    (
        "src/Core.lua",
        "local _, ns = ...
function ns.buy(count)
  local price = count * 5
  print('paid', price)
  return price
end
SLASH_SHOP1 = '/shop'
SlashCmdList.SHOP = function(text) ns.buy(tonumber(text)) end
CreateFrame('Frame', 'ShopWindow', UIParent):SetAllPoints()",
    ),
    (
        "tests/shop.test.lua",
        "local _, ns = ...
local t = require('wowlua:test')
t.test('buys', function()
  t.expect(ns.buy(2)).toBe(11)
end)
t.test('fails', function() ns.buy() end)",
    ),
];

/// Reads the schema's path and the messages from standard input, and prints each fault.
const VALIDATOR: &str = r##"
const fs = require("fs"), Ajv = require("ajv-draft-04");
const [path, messages] = JSON.parse(fs.readFileSync(0));
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
ajv.addSchema(JSON.parse(fs.readFileSync(path)), "dap");
for (const message of messages) {
  const name = message.command ?? message.event, kind = message.command ? "Response" : "Event";
  const own = name.startsWith("wowlua/") ? "" : name[0].toUpperCase() + name.slice(1);
  const definition = message.success === false ? "ErrorResponse" : own + kind;
  if (!ajv.validate("dap#/definitions/" + definition, message)) console.log(definition, ajv.errorsText());
}"##;

fn main() {
    let trial = |name, test: fn() -> Vec<Value>| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let has_validator = workspace().join(".ci/node_modules/ajv-draft-04").exists();
    let trials = vec![
        trial("a_test_from_launch_to_exit", a_test_from_launch_to_exit),
        trial("the_addon_on_a_port", the_addon_on_a_port),
        trial("bad_requests_end_nothing", bad_requests_end_nothing),
        trial("all_of_it_fits_the_schema", all_of_it_fits_the_schema).with_ignored_flag(!has_validator),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

struct Editor {
    adapter: Child,
    input: Box<dyn BufRead>,
    output: Box<dyn Write>,
    folder: Scratch,
    requests: u64,
    /// All that the adapter has sent, and the events of it that nothing has waited for.
    received: Vec<Value>,
    events: Vec<Value>,
}

impl Editor {
    fn start(files: &[(&str, &str)], on_port: bool) -> Self {
        let folder = Scratch::with(files);
        let mut command = wowlua(folder.path());
        command.arg("debug").args(["--port", "0"].iter().filter(|_| on_port));
        let mut adapter =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (input, output): (Box<dyn BufRead>, Box<dyn Write>) = if on_port {
            let note = BufReader::new(adapter.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
            let stream = TcpStream::connect(note.strip_prefix("note: listening on ").unwrap()).unwrap();
            (Box::new(BufReader::new(stream.try_clone().unwrap())), Box::new(stream))
        } else {
            (
                Box::new(BufReader::new(adapter.stdout.take().unwrap())),
                Box::new(adapter.stdin.take().unwrap()),
            )
        };
        let mut editor =
            Self { adapter, input, output, folder, requests: 0, received: Vec::new(), events: Vec::new() };
        assert_eq!(editor.ask("initialize", json!({ "adapterID": "wowlua" }))["supportsLogPoints"], true);
        editor.event("initialized");
        editor
    }

    fn source(&self, path: &str) -> Value {
        let file: PathBuf = self.folder.path().iter().chain(Path::new(path)).collect();
        json!({ "name": path.rsplit('/').next(), "path": file })
    }

    /// Fails on any byte that is not the protocol's.
    fn receive(&mut self) -> Value {
        let mut header = String::new();
        (0..2)
            .for_each(|_| assert_ne!(self.input.read_line(&mut header).unwrap(), 0, "{:#?}", self.received));
        let length = header.strip_circumfix("Content-Length: ", "\r\n\r\n");
        let mut body = vec![0; length.expect(&header).parse().unwrap()];
        self.input.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        self.received.push(message.clone());
        assert_eq!(message["seq"], self.received.len());
        if message["type"] == "event" {
            self.events.push(message.clone());
        }
        message
    }

    fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.requests += 1;
        let text =
            json!({ "seq": self.requests, "type": "request", "command": command, "arguments": arguments })
                .to_string();
        self.output.write_all(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["request_seq"] == self.requests {
                return message;
            }
        }
    }

    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    fn refusal(&mut self, command: &str, arguments: Value) -> String {
        self.request(command, arguments)["message"].as_str().expect("it fails").to_owned()
    }

    fn event(&mut self, name: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|event| event["event"] == name) {
                return self.events.remove(index)["body"].clone();
            }
            self.receive();
        }
    }

    /// The innermost frame of the next stop.
    fn stop(&mut self, reason: &str) -> Value {
        assert_eq!(self.event("stopped")["reason"], reason);
        self.ask("stackTrace", json!({ "threadId": 1 }))["stackFrames"][0].clone()
    }

    fn go(&mut self, command: &str, reason: &str) -> Value {
        self.ask(command, json!({ "threadId": 1 }));
        self.stop(reason)
    }

    fn console(&self) -> String {
        self.received.iter().filter_map(|message| message["body"]["output"].as_str()).collect()
    }

    fn disconnect(mut self) -> Vec<Value> {
        self.ask("disconnect", json!({}));
        assert_eq!(self.input.read(&mut [0]).unwrap(), 0);
        assert!(self.adapter.wait().unwrap().success());
        self.received
    }
}

fn a_test_from_launch_to_exit() -> Vec<Value> {
    let mut editor = Editor::start(&FILES, false);
    let (test, core) = (editor.source("tests/shop.test.lua"), editor.source("src/Core.lua"));
    editor.ask("launch", json!({ "type": "wowlua", "test": test["path"], "wowluaPath": "wowlua" }));
    let set = editor
        .ask("setBreakpoints", json!({ "source": test, "breakpoints": [{ "line": 4 }, { "line": 50 }] }));
    assert_eq!(set["breakpoints"][0], json!({ "id": 1, "verified": true, "line": 4 }));
    editor.ask("setFunctionBreakpoints", json!({ "breakpoints": [{ "name": "timer" }] }));
    editor.ask("setExceptionBreakpoints", json!({ "filters": ["uncaught"] }));
    editor.ask("configurationDone", Value::Null);

    assert_eq!(editor.stop("breakpoint")["source"], test);
    assert_eq!(editor.ask("threads", Value::Null)["threads"][0]["id"], 1);
    assert_eq!(editor.go("stepIn", "step")["source"], core);
    let frame = editor.go("next", "step");
    assert_eq!((&frame["name"], &frame["line"]), (&json!("ns.buy"), &json!(4)));
    let locals =
        editor.ask("scopes", json!({ "frameId": frame["id"] }))["scopes"][0]["variablesReference"].clone();
    assert_eq!(
        editor.ask("variables", json!({ "variablesReference": locals }))["variables"][1],
        json!({ "name": "price", "value": "10", "type": "number · tainted by Shop", "variablesReference": 0 })
    );
    editor.ask("setVariable", json!({ "variablesReference": locals, "name": "price", "value": "11" }));
    let watch = |text| json!({ "expression": text, "frameId": frame["id"], "context": "watch" });
    assert_eq!(editor.ask("evaluate", watch("price + count"))["result"], "13");
    assert!(editor.refusal("evaluate", watch("print(1) or 0")).contains("does not call `print`"));
    assert_eq!(editor.go("stepOut", "step")["line"], 5);

    assert_eq!(editor.go("continue", "exception")["line"], 3);
    let info = editor.ask("exceptionInfo", json!({ "threadId": 1 }));
    assert_eq!(info["description"], "attempt to perform arithmetic on local 'count' (a nil value)");
    editor.ask("continue", json!({ "threadId": 1 }));
    assert_eq!(editor.event("exited")["exitCode"], 1);
    editor.event("terminated");
    assert!(editor.console().starts_with("Shop runs on standard\npaid 11\npassed: buys\nFAILED: fails\n"));
    editor.disconnect()
}

fn the_addon_on_a_port() -> Vec<Value> {
    let mut editor = Editor::start(&FILES, true);
    // Some editors set their breakpoints before they launch.
    let wanted = json!({ "source": editor.source("src/Core.lua"), "breakpoints": [{ "line": 5, "condition": "count > 1" }] });
    assert_eq!(editor.ask("setBreakpoints", wanted)["breakpoints"][0]["verified"], true);
    editor.ask("configurationDone", Value::Null);
    editor.ask("launch", json!({ "addon": true, "clock": "manual", "flavor": "mists", "stopOnEntry": true }));
    assert_eq!(editor.stop("entry")["line"], 1);
    editor.ask("continue", json!({ "threadId": 1 }));

    editor.ask("wowlua/profile", json!({ "action": "start" }));
    editor.ask("evaluate", json!({ "expression": "/shop 1", "context": "repl" }));
    assert!(editor.ask("wowlua/profile", json!({ "action": "stop" })).to_string().contains("src/Core.lua"));
    assert_eq!(
        editor.ask("wowlua/input", json!({ "type": "slash", "command": "/shop 2" }))["state"],
        "stopped"
    );
    editor.stop("breakpoint");
    assert!(
        editor.ask("wowlua/screenshot", json!({ "scale": 0.1 }))["png"]
            .as_str()
            .unwrap()
            .starts_with("iVBOR")
    );
    assert!(editor.ask("wowlua/findFrames", json!({ "name": "Shop" })).to_string().contains("ShopWindow"));
    editor.ask("continue", json!({ "threadId": 1 }));
    assert_eq!(editor.ask("wowlua/advance", json!({ "seconds": 2 }))["state"], "settled");
    assert_eq!(editor.ask("evaluate", json!({ "expression": "GetTime()" }))["result"], "2");
    let chat = editor.ask("wowlua/chatLines", json!({ "since": 1 }));
    assert_eq!(chat, json!({ "lines": [{ "number": 1, "text": "paid 10" }], "next": 2 }));

    assert_eq!(editor.go("pause", "pause")["name"], "between frames");
    editor.ask("terminate", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.disconnect()
}

fn bad_requests_end_nothing() -> Vec<Value> {
    let manifest = r#"{ "package": { "name": "shop", "version": "0.1.0" }, "flavors": { "standard": {} } }"#;
    let mut editor = Editor::start(&[("wowlua.json", manifest), ("src/main.wowlua", "local = 1")], false);
    assert!(editor.refusal("next", json!({})).contains("send `launch` first"));
    assert!(editor.refusal("launch", json!({})).contains("src/main.wowlua:1"));
    write_file(&editor.folder.path().join("src/main.wowlua"), b"print('\\27[2J')").unwrap();
    assert!(editor.refusal("launch", json!({ "test": "none.lua" })).contains("is no test file"));
    assert!(editor.refusal("launch", json!({ "clock": 5 })).contains("clock"));
    editor.ask("launch", json!({}));
    editor.ask("configurationDone", Value::Null);
    assert!(editor.refusal("evaluate", json!({ "expression": "/none" })).contains("/none"));
    assert!(editor.refusal("next", json!({})).contains("is not stopped"));
    assert!(editor.refusal("variables", json!({ "variablesReference": 77 })).contains("no reference 77"));
    assert_eq!(editor.refusal("stepBack", json!({})), "wowlua has no request stepBack");
    assert!(editor.console().ends_with("\\027[2J\n"));
    editor.disconnect()
}

fn all_of_it_fits_the_schema() -> Vec<Value> {
    let messages = [a_test_from_launch_to_exit(), the_addon_on_a_port(), bad_requests_end_nothing()].concat();
    let metadata = Command::new(env!("CARGO")).args(["metadata", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let package =
        metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "debugserver-types");
    let schema =
        Path::new(package.unwrap()["manifest_path"].as_str().unwrap()).with_file_name("src/schema.json");

    let mut node = Command::new("node");
    node.args(["--eval", VALIDATOR]).current_dir(workspace().join(".ci"));
    let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    node.stdin.take().unwrap().write_all(json!([schema, messages]).to_string().as_bytes()).unwrap();
    let verdict = node.wait_with_output().unwrap();
    assert_eq!((verdict.status.code(), &*String::from_utf8_lossy(&verdict.stdout)), (Some(0), ""));
    messages
}
