//! Shows what `wowlua smoke` found. An error reads as in the game's error displays.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use super::failure::{MOST_CHARS, MOST_SOURCE_CHARS, shortened};
use super::terminal::{BAD, BOLD, DIM, GOOD, Inert, NOTE, YELLOW, count};
use crate::smoke::{Finding, Kind, Report, Run};

const MOST_STEPS: usize = 15;

pub fn write(out: &mut dyn Write, report: &Report, quiet: bool, duration: Duration) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    for run in &report.runs {
        let findings = || report.findings_on(run.flavor);
        let (style, status) = match findings().next() {
            _ if run.crash.is_some() => (BAD, "FAIL"),
            None if quiet => continue,
            None => (GOOD, "PASS"),
            Some(_) if findings().all(|finding| finding.gap.is_some()) => (YELLOW.bold(), "GAPS"),
            Some(_) => (BAD, "FAIL"),
        };
        let facts: String = run.done.iter().map(|done| format!("{done}, ")).collect();
        let (addon, seconds) = (Inert(&report.addon), run.duration.as_secs_f64());
        writeln!(
            out,
            " {style}{status}{style:#} {addon} {DIM}({}, {facts}{seconds:.2}s){DIM:#}",
            run.flavor
        )?;
        if let Some(crash) = &run.crash {
            writeln!(out, "   internal error: {}", Inert(crash))?;
            writeln!(
                out,
                "   {NOTE}help{NOTE:#}: this is a fault in wowlua, not in your addon; please report it"
            )?;
        }
    }
    let (gaps, own): (Vec<_>, Vec<_>) = report.findings.iter().partition(|finding| finding.gap.is_some());
    own.iter().try_for_each(|found| finding(out, found))?;
    if !gaps.is_empty() {
        writeln!(
            out,
            "\n{YELLOW}These follow from gaps in wowlua, and may not happen in the game:{YELLOW:#}"
        )?;
        gaps.iter().try_for_each(|found| finding(out, found))?;
        writeln!(
            out,
            "\nA file in tests/mocks runs before the addon, and gets `mock` from require(\"wowlua:mock\")."
        )?;
    }

    let has_own = |run: &&Run| report.findings_on(run.flavor).any(|finding| finding.gap.is_none());
    let behind = report.runs.iter().filter(has_own).filter_map(|Run { flavor, older_interface, .. }| {
        Some(format!("{}, but {flavor} is at {}", (*older_interface)?, flavor.interface()))
    });
    let behind: Vec<_> = behind.collect();
    if !behind.is_empty() {
        let behind = behind.join("; ");
        writeln!(
            out,
            "\n{NOTE}note{NOTE:#}: the TOC is for {behind}. An error may come from a change in the game."
        )?;
    }

    let extent = format!("on {} in {:.2}s", count(report.runs.len(), "flavor"), duration.as_secs_f64());
    if report.findings.is_empty() && report.runs.iter().all(|run| run.crash.is_none()) {
        writeln!(out, "{GOOD}{:>12}{GOOD:#} no errors {extent}", "Found")?;
    } else {
        let of_gaps = if gaps.is_empty() {
            String::new()
        } else {
            format!(", and {} from gaps in wowlua,", gaps.len())
        };
        writeln!(
            out,
            "\n{BAD}error{BAD:#}: found {} of the addon{of_gaps} {extent}",
            count(own.len(), "error")
        )?;
    }
    out.flush()
}

fn finding(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    let label = if finding.kind == Kind::Warning { "warning: " } else { "" };
    let headline = format!("{}x {label}{}", finding.count, shortened(&finding.message, MOST_CHARS));
    writeln!(out)?;
    headline.lines().try_for_each(|line| writeln!(out, "{BOLD}{}{BOLD:#}", Inert(line)))?;
    finding.stack.iter().try_for_each(|line| writeln!(out, "{DIM}{}{DIM:#}", Inert(line)))?;

    let mut entry = |heading: &str, lines: &[String]| {
        let headings = [format!("{heading}:")].into_iter().chain(std::iter::repeat(String::new()));
        headings
            .zip(lines)
            .try_for_each(|(heading, line)| writeln!(out, "  {NOTE}{heading:>8}{NOTE:#} {}", Inert(line)))
    };
    let source = finding.source.iter().map(|source| shortened(source, MOST_SOURCE_CHARS));
    entry("at", &finding.place.iter().cloned().chain(source).collect::<Vec<_>>())?;
    entry("taint", &finding.taint)?;
    entry("flavors", &[finding.flavors.join(", ")])?;
    let mut steps = finding.steps.clone();
    if let Some(excess @ 2..) = steps.len().checked_sub(MOST_STEPS) {
        steps.splice(1..=excess, [format!("… {excess} more")]);
    }
    entry("steps", &steps)?;
    entry("help", finding.help.as_slice())?;
    if let Some(gap) = &finding.gap {
        entry("gap", std::slice::from_ref(&gap.what))?;
        entry("help", std::slice::from_ref(&gap.help))?;
    }
    if let Some(test) = &finding.test {
        entry("test", &["save this as tests/smoke.test.lua; it fails in the same way".into()])?;
        writeln!(out)?;
        test.lines().try_for_each(|line| writeln!(out, "{}", Inert(line)))?;
    }
    Ok(())
}
