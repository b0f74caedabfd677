//! `lab synctest`

use anyhow::Result;
use ticlock_lab::SyncTest;

use crate::cli::SyncTestArgs;
use crate::commands::demo::open;
use crate::output::Verdict;

pub fn run(args: &SyncTestArgs) -> Result<Verdict> {
    let mut demo = open::load(&args.demo)?;
    args.flip_at.iter().try_for_each(|&tic| demo.check_tic(tic))?;
    let mut test = SyncTest::new(args.depth);
    test.flip_at = args.flip_at;
    let report = test.run(&mut demo.playback)?;
    match &report.mismatch {
        _ if args.json => say!("{}", serde_json::to_string(&report)?)?,
        None => say!(
            "{}: {} tics, {} reruns, no difference",
            demo.name,
            report.tics,
            report.tics_rerun
        )?,
        Some(mismatch) => {
            let (tic, from) = (mismatch.tic, mismatch.rolled_back_to);
            say!("{}: tic {tic} came out differently when rerun from tic {from}", demo.name)?;
            mismatch.differences.iter().try_for_each(|difference| say!("  {difference}"))?;
        }
    }
    Ok(Verdict::passed_if(report.mismatch.is_none()))
}
