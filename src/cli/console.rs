//! The console on Windows. The program is a console one, so that a shell waits for its commands and gets their output.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes a console that was opened only for this program, as by a double click. Says whether it is left without one.
pub fn leave_own() -> bool {
    let mut process = 0;
    // SAFETY: The list has room for the one id that is asked for.
    let sharers = unsafe { GetConsoleProcessList(&mut process, 1) };
    if sharers == 1 {
        // SAFETY: This takes no argument, and the standard library ignores writes to a console that is gone.
        unsafe { FreeConsole() };
    }
    sharers <= 1
}
