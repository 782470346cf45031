//! The real game on a display of its own, with real keys and a screen to read.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::math::Vec2;
use tempfile::TempDir;

use crate::support::headlong;

/// Only a game that is stuck takes this long.
const PATIENCE: Duration = Duration::from_secs(90);
const WIDTH: usize = 1280;
const HEIGHT: usize = 720;

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Display {
    name: String,
    _server: Process,
    pub folder: TempDir,
    /// A software renderer takes every core, so windows take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Display {
    pub fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
            .arg(folder.path());
        let mut server = Process(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is missing: run scripts/test"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server, folder, _turn: turn }
    }

    pub fn headlong(&self, args: &[&str]) -> Command {
        self.inside(headlong(args))
    }

    /// Another program on this desktop, from words that are parted by spaces.
    pub fn program(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).stdout(Stdio::null()).stderr(Stdio::null());
        self.inside(command)
    }

    /// The desktop has a home of its own, and no way to the real one's sound server or D-Bus.
    fn inside(&self, mut command: Command) -> Command {
        command
            .env("HOME", self.folder.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("PULSE_SERVER")
            .env_remove("DBUS_SESSION_BUS_ADDRESS")
            .env("XDG_DATA_HOME", self.folder.path())
            .env("DISPLAY", &self.name)
            .env("XDG_RUNTIME_DIR", self.folder.path());
        command
    }
}

pub struct Game {
    _process: Process,
    log: mpsc::Receiver<String>,
    pub display: Display,
}

impl Game {
    pub fn open(args: &[&str]) -> Self {
        Self::open_on(Display::start(), args)
    }

    /// With the data folder that the display has.
    pub fn open_on(display: Display, args: &[&str]) -> Self {
        let mut process = Process(display.headlong(args).stderr(Stdio::piped()).spawn().unwrap());
        let (lines, log) = mpsc::channel();
        let stderr = BufReader::new(process.0.stderr.take().unwrap());
        thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| lines.send(line)));
        let game = Self { _process: process, log, display };
        game.xdotool(&["search", "--sync", "--onlyvisible", "--name", "Headlong", "windowfocus", "--sync"]);
        game.until("the first picture", |screen| screen.0.iter().any(|&byte| byte > 200));
        game
    }

    pub fn kill(self) -> Display {
        self.display
    }

    pub fn xdotool(&self, args: &[&str]) {
        let mut command = Command::new("timeout");
        let status = command
            .arg(PATIENCE.as_secs().to_string())
            .arg("xdotool")
            .args(args)
            .env("DISPLAY", &self.display.name)
            .status()
            .unwrap();
        assert!(
            status.success(),
            "xdotool {args:?} failed. The game said: {:#?}",
            self.log.try_iter().collect::<Vec<_>>()
        );
    }

    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&[
            "mousemove",
            &x.to_string(),
            &y.to_string(),
            "sleep",
            "0.4",
            "mousedown",
            "1",
            "sleep",
            "0.3",
            "mouseup",
            "1",
            "sleep",
            "0.3",
        ]);
    }

    pub fn tap(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    /// The next line of the log that has `words` in it.
    pub fn logged(&self, words: &str) -> String {
        let (end, mut passed) = (Instant::now() + PATIENCE, Vec::new());
        while let Ok(line) = self.log.recv_timeout(end.saturating_duration_since(Instant::now())) {
            if line.contains(words) {
                return line;
            }
            passed.push(line);
        }
        panic!("the game never logged `{words}`, only {passed:#?}");
    }

    pub fn screen(&self) -> Screen {
        // The file is a header and then four bytes a pixel, blue first.
        let file = fs::read(self.display.folder.path().join("Xvfb_screen0")).unwrap();
        Screen(
            file[file.len() - WIDTH * HEIGHT * 4..]
                .chunks(4)
                .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]])
                .collect(),
        )
    }

    pub fn until(&self, what: &str, test: impl Fn(&Screen) -> bool) -> Screen {
        let end = Instant::now() + PATIENCE;
        loop {
            let screen = self.screen();
            if test(&screen) {
                return screen;
            }
            assert!(
                Instant::now() < end,
                "never saw {what}. The game said: {:#?}",
                self.log.try_iter().collect::<Vec<_>>()
            );
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits for something that the picture does not show.
    pub fn wait_for(&self, what: &str, test: impl Fn() -> bool) {
        self.until(what, |_| test());
    }

    pub fn shows(&self, screen: &str) {
        self.logged(&format!("screen: {screen}"));
    }
}

#[derive(PartialEq)]
pub struct Screen(Vec<u8>);

impl Screen {
    pub fn pixels(&self, test: impl Fn([u8; 3]) -> bool) -> Vec<Vec2> {
        let matching = self.0.as_chunks().0.iter().enumerate().filter(|(_, color)| test(**color));
        matching.map(|(index, _)| Vec2::new((index % WIDTH) as f32, (index / WIDTH) as f32)).collect()
    }

    /// The middle of all that is pure green.
    pub fn green_spot(&self) -> Option<Vec2> {
        let pixels = self.pixels(|[red, green, blue]| green > 200 && red < 60 && blue < 60);
        (pixels.len() > 20).then(|| pixels.iter().sum::<Vec2>() / pixels.len() as f32)
    }
}
