//! `lab run`, `lab lesson` and `lab report`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use ticlock_lab::{Lesson, Log, Story, Table};

use super::open::{Experiment, check_outputs, read_log};
use crate::cli::{LabOutputs, LessonArgs, ReportArgs, RunArgs};
use crate::disk::{is_standard_output, write_file};

const PAGE_WIDTH: usize = 96;

pub fn scenario(args: &RunArgs) -> Result<()> {
    check_outputs(args.scenario.scenario.as_deref(), &args.outputs.files())?;
    publish(&Experiment::open(&args.scenario)?.run()?, &args.outputs)
}

pub fn report(args: &ReportArgs) -> Result<()> {
    check_outputs(Some(&args.event_log), &args.outputs.files())?;
    let mut log = read_log(&args.event_log)?;
    log.focus = args.focus_ms.map_or(log.focus, |ms| log.end.min(u64::from(ms) * 1000));
    publish(&log, &args.outputs)
}

pub fn lesson(args: &LessonArgs) -> Result<()> {
    let Some(name) = &args.name else {
        for lesson in Lesson::ALL {
            say!("{:<18}{}", lesson.name, lesson.scenario().title())?;
        }
        return say!("\nTake one with: ticlock lab lesson NAME --report lesson.html");
    };
    let lesson = Lesson::named(name)?;
    if args.source {
        return say!("{}", lesson.source.trim_end());
    }
    let log =
        Experiment::new(lesson.scenario(), name.clone(), &args.overrides, &args.files)?.run()?;
    if !args.outputs.prints_table() {
        return publish(&log, &args.outputs);
    }
    let story = Story::of(&log);
    say!("{}\n\n{}\n\n{}\n", log.title, wrapped(&log.about), wrapped(&story.summary()))?;
    story.excerpt().iter().try_for_each(|line| say!("{line}"))?;
    say!("")?;
    publish(&log, &args.outputs)?;
    let [question, answer] = [("Try", &log.question), ("Answer", &log.answer)]
        .map(|(label, text)| wrapped(&format!("{label}: {text}")));
    say!("\nFrom the lesson's own settings:\n{question}\n{answer}")
}

impl LabOutputs {
    fn files(&self) -> [&Option<PathBuf>; 4] {
        [&self.report, &self.svg, &self.log, &self.pcap]
    }

    fn takes_standard_output(&self) -> bool {
        self.files().iter().any(|path| path.as_deref().is_some_and(is_standard_output))
    }

    fn prints_table(&self) -> bool {
        !self.json && !self.takes_standard_output()
    }
}

fn publish(log: &Log, outputs: &LabOutputs) -> Result<()> {
    let story = std::cell::LazyCell::new(|| Story::of(log));
    let span = outputs.span_ms.map_or(Log::GLIMPSE.as_micros() as u64, |ms| u64::from(ms) * 1000);
    let contents: [&dyn Fn() -> Vec<u8>; 4] = [
        &|| story.report().into(),
        &|| story.diagram(log.focus..log.focus + span).into(),
        &|| log.to_json(),
        &|| log.pcap(),
    ];
    let written = outputs.files().into_iter().zip(contents).try_for_each(|(path, content)| {
        path.iter().try_for_each(|path| write_file(path, &content()))
    });
    if outputs.takes_standard_output() {
        written
    } else if outputs.json {
        written.and(say!("{}", json!({ "setup": log.setup, "peers": log.figures() })))
    } else {
        written?;
        say!("{}\n{}", log.setup, Table::of(&log.figures()))
    }
}

fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < PAGE_WIDTH) {
            Some(line) if line.is_empty() => *line += word,
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
