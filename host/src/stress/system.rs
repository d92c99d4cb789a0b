//! Process groups, limits and resource usage, which only Unix offers.

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, parent_id};
    use std::process::{Child, Command};
    use std::time::Duration;

    use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, rlim_t, setrlimit};
    use nix::sys::signal::{Signal, killpg};
    use nix::sys::time::TimeValLike;
    use nix::unistd::Pid;

    /// The least and the most stack. Each thread reserves as much, so it cannot be boundless.
    const STACK: (u64, u64) = (8 << 20, 1 << 30);
    const PEAK_MEMORY_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

    /// Keeps `command` from the terminal's signals, and lets all that it starts be killed at once.
    pub fn in_own_group(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    pub fn kill_group(leader: &Child) {
        // It fails only if there is nothing left to kill.
        killpg(Pid::from_raw(leader.id().cast_signed()), Signal::SIGKILL).ok();
    }

    pub fn is_parent(id: u32) -> bool {
        parent_id() == id
    }

    /// From now on, a child is killed soon after `cpu_time`, and its stack may take `memory`.
    pub fn limit(cpu_time: Duration, memory: u64) -> io::Result<()> {
        let seconds = cpu_time.as_secs_f64().min(1e9) + 1.1;
        let (_, most) = getrlimit(Resource::RLIMIT_CPU)?;
        let seconds = most.min(seconds as rlim_t);
        setrlimit(Resource::RLIMIT_CPU, seconds, seconds)?;

        let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
        let stack = most.min(memory.clamp(STACK.0, STACK.1) as rlim_t);
        Ok(setrlimit(Resource::RLIMIT_STACK, stack, most)?)
    }

    /// The CPU time and the peak memory of the children that have ended.
    pub fn usage() -> io::Result<Option<(Duration, u64)>> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
        let peak_memory = usage.max_rss() as u64 * PEAK_MEMORY_UNIT;
        Ok(Some((Duration::from_micros(microseconds as u64), peak_memory)))
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use std::io;
    use std::process::{Child, Command};
    use std::time::Duration;

    pub fn in_own_group(command: &mut Command) -> &mut Command {
        command
    }

    pub fn kill_group(_leader: &Child) {}

    pub fn is_parent(_id: u32) -> bool {
        true
    }

    pub fn limit(_cpu_time: Duration, _memory: u64) -> io::Result<()> {
        Ok(())
    }

    pub fn usage() -> io::Result<Option<(Duration, u64)>> {
        Ok(None)
    }
}
