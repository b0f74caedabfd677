//! `lab step`

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, bail};
use ticlock_lab::{Mark, Moment, Story};

use super::open::{Experiment, read_log};
use crate::cli::StepArgs;

const HELP: &str = "Enter: next event.  A number: that many.  t: on to a tic.  n: next trouble.  \
    b: back.  g MS: go to a time.  c: the rest.  q: quit.";
const LONGEST_LINE: u64 = 4096;

pub fn run(args: &StepArgs) -> Result<()> {
    let log = match &args.from_log {
        Some(path) => read_log(path)?,
        None => Experiment::open(&args.scenario)?.run()?,
    };
    let lane = args.player.map(|number| usize::from(number) - 1);
    if lane.is_some_and(|lane| lane >= log.lanes.len()) {
        bail!("--player: this match has only {} players; choose one of those", log.lanes.len());
    }
    let story = Story::of(&log);
    let is_followed = |it: &&Moment| lane.is_none_or(|lane| lane == it.lane);
    let moments = story.moments.iter().filter(is_followed);
    let mut reader = Reader { story: &story, moments: moments.collect(), next: 0 };
    stream!("{}: {}", log.title, log.setup)?;
    if io::stdin().is_terminal() {
        note!("{HELP}");
    }
    match story.opening().filter(|_| log.subject.is_some()) {
        Some(opening) => {
            reader.show_from(story.moments[..opening].iter().filter(is_followed).count())?
        }
        None => reader.go_to(log.focus)?,
    }

    let mut line = Vec::new();
    while io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .context("cannot read the keyboard")?
        > 0
        && reader.obey(String::from_utf8_lossy(&std::mem::take(&mut line)).trim())?
    {}
    Ok(())
}

struct Reader<'a> {
    story: &'a Story<'a>,
    moments: Vec<&'a Moment<'a>>,
    next: usize,
}

impl Reader<'_> {
    /// Returns whether to go on.
    fn obey(&mut self, command: &str) -> Result<bool> {
        let until = |test: fn(&Moment) -> bool| {
            self.moments[self.next..].iter().position(|moment| test(moment))
        };
        match command {
            "q" => return Ok(false),
            "c" => return self.show(usize::MAX).map(|()| false),
            "" => self.show(1)?,
            "t" => {
                let before = until(|moment| matches!(moment.mark, Mark::Ran | Mark::Guess));
                self.show(before.map_or(usize::MAX, |count| count + 1))?;
            }
            "n" => match until(|moment| moment.mark.is_notable()) {
                Some(skipped) => self.show_from(self.next + skipped)?,
                None => stream!("Nothing else goes wrong.")?,
            },
            "b" => self.show_from(self.next.saturating_sub(2))?,
            _ => match (
                command.parse(),
                command.strip_prefix('g').map(|ms| ms.trim().parse::<f64>()),
            ) {
                (Ok(count), _) => self.show(count)?,
                (_, Some(Ok(ms))) => self.go_to((ms * 1e3) as u64)?,
                _ => note!("{HELP}"),
            },
        }
        Ok(true)
    }

    fn go_to(&mut self, time: u64) -> Result<()> {
        self.show_from(self.moments.partition_point(|moment| moment.time < time))
    }

    fn show_from(&mut self, index: usize) -> Result<()> {
        self.next = index;
        self.show(1)
    }

    fn show(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let Some(moment) = self.moments.get(self.next) else {
                return stream!("The match is over.");
            };
            self.next += 1;
            stream!("{}", self.story.line_with_details(moment))?;
            self.story.counters(moment).iter().try_for_each(|it| stream!("{:16}{it}", ""))?;
        }
        Ok(())
    }
}
