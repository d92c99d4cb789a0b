//! The input formats, as `--help` shows them.

use rangekit::Task;

const INTRODUCTION: &str =
    "An input is a line `N Q`, a line of N integers, and Q operations, one a line.
Positions count from 1, and `L R` includes both ends.";

/// The help on the input of each of `tasks`.
pub fn formats(tasks: &[Task]) -> String {
    tasks.iter().fold(INTRODUCTION.into(), |help, &task| help + &format(task))
}

fn format(task: Task) -> String {
    let (operations, sample, answers) = match task {
        Task::Progression => (
            "1 L R K D   add K + (i - L) * D to element i, for each i in L..R
  2 P         print element P",
            include_str!("../samples/progression.in"),
            "6",
        ),
        Task::Polygons => (
            "1 L R P     turn each polygon in L..R clockwise by P places
  2 L R       mirror each polygon in L..R in the vertical axis
  3 X Y       print the place where vertex Y of polygon X is now
  The N integers are the polygons' numbers of sides.",
            include_str!("../samples/polygons.in"),
            "2",
        ),
        Task::Heights => (
            "1 L R W     add W to each element in L..R (also M L R W)
  2 L R C     print how many elements in L..R are at least C (also A L R C)",
            include_str!("../samples/heights.in"),
            "2 and 1",
        ),
    };
    let sample: String = sample.lines().flat_map(|line| ["\n    ", line]).collect();
    format!("\n\n{}:\n  {operations}\n  This example prints {answers}:{sample}", task.name())
}
