//! Compiles Java with `javac`, and then instruments the bytecode, as a Java agent would. The added
//! probes report lines many times faster than a debugger could step through them.

mod class;
mod code;
mod probes;
mod writes;

use self::class::{Class, Main};
use super::build::{BuildContext, Built, Runnable, harness_file, launch_in_work};
use super::syntax::Outline;
use super::{prebuilt, warnings};
use crate::platform::process::{Tool, Version};
use crate::sim::{Result, refuse};
use crate::trace::{Failure, Language, SourceFile};

const HARNESS: [(&str, &str); 10] = [
    harness_file!("Games.java"),
    harness_file!("Harness.java"),
    harness_file!("Environment.java"),
    harness_file!("Heap.java"),
    harness_file!("OtherGenerator.java"),
    harness_file!("Contents.java"),
    harness_file!("Switch.java"),
    harness_file!("Terminal.java"),
    harness_file!("Trace.java"),
    harness_file!("Values.java"),
];

/// These suit a short run, and stop the JVM from leaving a performance data file behind.
const JVM_OPTIONS: [&str; 4] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:TieredStopAtLevel=1",
    "-Xmx512m",
];
const COMPILER_OPTIONS: &str = "-J-Duser.language=en -J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8 \
    -g -Xmaxerrs 400 -Xlint:divzero,empty,fallthrough -proc:none -encoding UTF-8 -XDstringConcat=inline -cp ../build -d ../build";
const RUN_OPTIONS: &str = "-Djava.awt.headless=true -Djava.io.tmpdir=. -Dfile.encoding=UTF-8 -XX:MaxJavaStackTraceDepth=100000 \
    --add-opens java.base/java.lang=ALL-UNNAMED --add-opens java.base/java.io=ALL-UNNAMED -cp ../build steplab.Harness";
const PREVIEW: &str = "--enable-preview";
pub(super) const VERSION_FLAG: &str = "-version";

/// Java 8 is still common, and too old. It has no `jshell`, which is quicker to see than its version.
pub(super) fn find() -> Option<Tool> {
    Tool::all("javac").find(|javac| {
        ["java", "jshell"]
            .iter()
            .all(|it| javac.sibling(it).is_some())
    })
}

pub(super) fn build(context: &BuildContext<'_>, javac: &Tool) -> Result<Built> {
    let names: Vec<_> = context.sources.files.iter().map(name_for_javac).collect();
    context.write_files(&names, &HARNESS)?;

    let mut arguments: Vec<_> = JVM_OPTIONS.map(|option| format!("-J{option}")).into();
    arguments.extend(COMPILER_OPTIONS.split(' ').map(str::to_owned));
    arguments.extend(names.iter().map(|name| format!("./{name}")));
    let has_harness = prebuilt::restore("java", context.scratch)?;
    if !has_harness {
        arguments.extend(HARNESS.map(|(name, _)| format!("../harness/{name}")));
    }
    let mut compiled = context.compile(javac, arguments.clone())?;
    // Before Java 25, a JDK may have a newer feature as a preview.
    let uses_preview = compiled.as_ref().is_err_and(|it| it.contains(PREVIEW));
    if uses_preview && let Some(Version(major, _)) = javac.version(VERSION_FLAG) {
        arguments.extend([PREVIEW.to_owned(), "-source".to_owned(), major.to_string()]);
        compiled = context.compile(javac, arguments)?;
    }
    let warnings = match compiled {
        Ok(messages) => warnings::of_compiler(&messages, &names),
        Err(messages) if messages.replace('\\', "/").starts_with("../harness") => {
            refuse!("`javac` cannot build steplab's harness: install a JDK, of version 11 or later")
        }
        Err(messages) => return Ok(context.failed(messages, &names)),
    };

    // A class file records its source file's name without the folder.
    let names: Vec<_> = names
        .iter()
        .filter_map(|name| name.rsplit('/').next())
        .map(str::to_owned)
        .collect();
    if !has_harness && !uses_preview {
        cache_harness(context, &names)?;
    }
    let Some(main) = add_probes(context, &names)? else {
        let message = "It has no main method: open the file that has one too.".to_owned();
        return Ok(Built::Failed {
            failure: Failure {
                file: 0,
                line: None,
                message,
            },
            messages: String::new(),
            broken_edits: Vec::new(),
        });
    };
    let mut arguments = JVM_OPTIONS.to_vec();
    arguments.extend(uses_preview.then_some(PREVIEW));
    arguments.extend(RUN_OPTIONS.split(' '));
    arguments.push(&main.class);
    arguments.extend(main.takes_arguments.then_some("arguments"));
    let runnable = Runnable::new(launch_in_work(javac.sibling("java"), &arguments), names);
    Ok(Runnable {
        warnings,
        ..runnable
    }
    .into())
}

/// Caches nothing if the student put a class in the harness's package, or others would get it too.
fn cache_harness(context: &BuildContext<'_>, student_names: &[String]) -> Result {
    let files = context.scratch.files_in("build/steplab");
    for file in &files {
        if student_names.contains(&Class::read(&context.scratch.read(file)?)?.source_name()) {
            return Ok(());
        }
    }
    prebuilt::store("java", context.scratch, files)
}

/// Instruments the student's classes. Returns the main method of the first file that has one.
fn add_probes(context: &BuildContext<'_>, names: &[String]) -> Result<Option<Main>> {
    let mut mains = Vec::new();
    for name in context.scratch.files_in("build") {
        let is_class = name.rsplit('.').next() == Some("class");
        if is_class && !name.starts_with("build/steplab/") && !name.ends_with("-info.class") {
            let mut class = Class::read(&context.scratch.read(&name)?)?;
            let file = names.iter().position(|name| *name == class.source_name());
            mains.extend(class.main().map(|main| (file, main)));
            probes::add_to(&mut class)?;
            context.scratch.write(&name, class.bytes()?)?;
        }
    }
    Ok(mains
        .into_iter()
        .min_by_key(|(file, _)| *file)
        .map(|(_, main)| main))
}

/// `javac` requires a file to be named after its public class.
fn name_for_javac(file: &SourceFile) -> String {
    let (folder, own) = file
        .name
        .split_at(file.name.rfind('/').map_or(0, |at| at + 1));
    let public_class = Outline::of_file(&file.text, Language::Java).public_class;
    let own_stem = own.rsplit_once('.').map_or(own, |(stem, _)| stem);
    let stem = public_class.as_deref().unwrap_or(own_stem);
    format!("{folder}{stem}.java")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_compiled_under_the_name_of_its_public_class() {
        let name = |text: &str| {
            name_for_javac(&SourceFile {
                name: "a/pig (2).JAVA".to_owned(),
                text: text.to_owned(),
            })
        };
        assert_eq!(
            name("// public class No\nclass Die { public class In {} }\npublic final class Pig {}"),
            "a/Pig.java"
        );
        assert_eq!(
            name("class Pig { public static void main(String[] a) {} }"),
            "a/pig (2).java"
        );
    }
}
