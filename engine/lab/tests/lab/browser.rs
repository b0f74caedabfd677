//! Headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The pipe is descriptors 3 and 4, which only a shell hands over without `unsafe`. Chromium will
/// not start as root with its sandbox on. `timeout` turns a hang into a failure.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && as_root=--no-sandbox
exec timeout 300 chromium $as_root --headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --host-resolver-rules='MAP * ~NOTFOUND' --window-size=1280,1100 --remote-debugging-pipe \
    --user-data-dir="$0" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u32,
    folder: TempDir,
}

impl Browser {
    /// Returns once the report has drawn itself.
    pub fn showing(report: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("report.html");
        std::fs::write(&page, report).unwrap();
        let mut launch = Command::new("sh");
        launch.args(["-c", LAUNCH]).arg(folder.path().join("profile"));
        let mut process = launch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: None, calls: 0, folder };

        let downloads = json!({ "behavior": "allow", "downloadPath": browser.folder.path() });
        browser.call("Browser.setDownloadBehavior", downloads);
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        while browser.eval("document.body?.dataset.ready") != "true" {}
        browser
    }

    /// Panics if the page throws anything meanwhile.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        write!(self.process.stdin.as_mut().unwrap(), "{request}\0").expect("chromium runs");
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium is missing, or has stopped");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(reply["method"] != "Runtime.exceptionThrown", "{reply}");
            if reply["id"] == self.calls {
                assert!(
                    reply["error"].is_null() && reply["result"]["exceptionDetails"].is_null(),
                    "{reply}"
                );
                return reply["result"].take();
            }
        }
    }

    /// Evaluates JavaScript once the next frame has been drawn.
    pub fn eval(&mut self, script: &str) -> Value {
        let expression = format!("new Promise(requestAnimationFrame).then(() => ({script}))");
        let params =
            json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).textContent"));
        text.as_str().unwrap().to_owned()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    /// Clicks the middle of an element, with the mouse.
    pub fn click(&mut self, selector: &str) {
        let point = self.eval(&format!(
            "(node => {{ node.scrollIntoView({{ block: 'nearest' }});
                const box = node.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})(document.querySelector({selector:?}))"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Waits for the page to save a file.
    pub fn download(&mut self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        while !path.exists() {
            self.eval("0");
        }
        path
    }
}

impl Drop for Browser {
    /// Chromium exits when its pipe closes, which waiting does.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
