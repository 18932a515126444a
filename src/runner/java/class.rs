//! Reads and writes a class file, and redirects some of its library calls to the harness.

use ristretto_classfile::attributes::Attribute;
use ristretto_classfile::{ClassFile, Constant, ConstantPool};

use crate::sim::{Context, Result};

pub(super) const ENVIRONMENT: &str = "steplab/Environment";

const TERMINAL: &str = "steplab/Terminal";
const ANY_GENERATOR: &str = "java/util/random/RandomGenerator";

/// Static library methods, and the class of the harness that replaces them.
const REPLACED_STATIC_METHODS: [(&str, &[&str]); 2] = [
    (
        ENVIRONMENT,
        &[
            "java/lang/Math.exp(D)D",
            "java/lang/Math.pow(DD)D",
            "java/lang/Math.random()D",
            "java/lang/StrictMath.exp(D)D",
            "java/lang/StrictMath.pow(DD)D",
            "java/lang/StrictMath.random()D",
            "java/lang/System.currentTimeMillis()J",
            "java/lang/System.exit(I)V",
            "java/lang/System.nanoTime()J",
            "java/lang/Thread.sleep(J)V",
            "java/lang/Thread.sleep(JI)V",
            "java/lang/Thread.sleep(Ljava/time/Duration;)V",
            "java/util/Collections.shuffle(Ljava/util/List;)V",
            "java/util/Collections.shuffle(Ljava/util/List;Ljava/util/Random;)V",
        ],
    ),
    (
        TERMINAL,
        &[
            "java/lang/System.console()Ljava/io/Console;",
            "java/lang/IO.readln()Ljava/lang/String;",
            "java/lang/IO.readln(Ljava/lang/String;)Ljava/lang/String;",
        ],
    ),
];

/// Instance methods that the harness replaces with static ones, which take the object as their first
/// argument. Each entry holds the harness's class, the classes that a call may name, and the starts
/// of the methods' signatures.
const REPLACED_INSTANCE_METHODS: [(&str, &[&str], &[&str]); 3] = [
    (
        ENVIRONMENT,
        &[
            "java/util/Random",
            "java/util/SplittableRandom",
            "java/util/concurrent/ThreadLocalRandom",
            "java/security/SecureRandom",
            ANY_GENERATOR,
        ],
        &["nextBoolean()", "nextDouble()", "nextFloat()", "nextInt("],
    ),
    (ENVIRONMENT, &["java/util/concurrent/TimeUnit"], &["sleep("]),
    (
        TERMINAL,
        &["java/io/Console"],
        &[
            "readLine()",
            "readLine(Ljava/lang/String;",
            "readPassword()",
            "readPassword(Ljava/lang/String;",
            "format(Ljava/lang/String;",
            "printf(Ljava/lang/String;",
            "flush(",
            "writer(",
            "reader(",
        ],
    ),
];

const VERSION_BYTES: std::ops::Range<usize> = 4..8;
/// The parser rejects versions newer than it knows, so every class is parsed as this version.
const JAVA_21: [u8; 4] = [0, 0, 0, 65];

pub(super) struct Class {
    pub file: ClassFile<'static>,
    version: Vec<u8>,
}

pub(super) struct Main {
    pub class: String,
    pub takes_arguments: bool,
}

pub(super) fn text_at(pool: &ConstantPool<'_>, index: u16) -> String {
    pool.try_get_utf8(index)
        .map(ToString::to_string)
        .unwrap_or_default()
}

/// Returns a name such as `java/lang/Math.random()D`, or `None` if the constant is not a method.
pub(super) fn method_at(pool: &ConstantPool<'_>, index: u16) -> Option<String> {
    let (&class, &name_and_type) = (pool.try_get_method_ref(index))
        .or_else(|_| pool.try_get_interface_method_ref(index))
        .ok()?;
    let (&name, &descriptor) = pool.try_get_name_and_type(name_and_type).ok()?;
    let class = pool.try_get_class(class).ok()?;
    Some(format!(
        "{class}.{}{}",
        text_at(pool, name),
        text_at(pool, descriptor)
    ))
}

/// The class, name and descriptor of the static method that replaces a call to this method.
pub(super) fn replacement_for(method: &str) -> Option<[String; 3]> {
    let (class, signature) = method.split_once('.')?;
    let (name, rest) = signature.split_once('(')?;
    let (harness, descriptor) = if class == ANY_GENERATOR && matches!(name, "getDefault" | "of") {
        (
            ENVIRONMENT,
            format!("({}", rest.replace(ANY_GENERATOR, "java/util/Random")),
        )
    } else {
        let (harness, ..) = REPLACED_INSTANCE_METHODS
            .iter()
            .find(|(_, classes, starts)| {
                classes.contains(&class) && starts.iter().any(|it| signature.starts_with(it))
            })?;
        (*harness, format!("(Ljava/lang/Object;{rest}"))
    };
    Some([harness.to_owned(), name.to_owned(), descriptor])
}

impl Class {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().max(VERSION_BYTES.end), 0);
        let version = bytes.splice(VERSION_BYTES, JAVA_21).collect();
        let file = ClassFile::from_bytes(&bytes).at(|| "a compiled class cannot be read")?;
        Ok(Self { file, version })
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let too_long = || {
            format!(
                "a method of {} is too long to record: split it into several",
                self.name()
            )
        };
        self.file.to_bytes(&mut bytes).at(too_long)?;
        bytes[VERSION_BYTES].copy_from_slice(&self.version);
        Ok(bytes)
    }

    /// The full name, such as `games/dice/Pig`.
    pub(super) fn name(&self) -> String {
        self.file
            .class_name()
            .map(ToString::to_string)
            .unwrap_or_default()
    }

    pub(super) fn source_name(&self) -> String {
        let index = self
            .file
            .attributes
            .iter()
            .find_map(|attribute| match attribute {
                Attribute::SourceFile {
                    source_file_index, ..
                } => Some(*source_file_index),
                _ => None,
            });
        text_at(&self.file.constant_pool, index.unwrap_or(0))
    }

    pub(super) fn main(&self) -> Option<Main> {
        let pool = &self.file.constant_pool;
        let has_main = |descriptor: &str| {
            self.file.methods.iter().any(|method| {
                text_at(pool, method.name_index) == "main"
                    && text_at(pool, method.descriptor_index) == descriptor
            })
        };
        let takes_arguments = has_main("([Ljava/lang/String;)V");
        (takes_arguments || has_main("()V")).then(|| Main {
            class: self.name().replace('/', "."),
            takes_arguments,
        })
    }

    /// Edits the constant pool, so that method references like `Math::random` are redirected too.
    pub(super) fn redirect_library_calls(&mut self) -> ristretto_classfile::Result<()> {
        let pool = &mut self.file.constant_pool;
        for (harness, methods) in REPLACED_STATIC_METHODS {
            let class_index = pool.add_class(harness)?;
            for index in 1..class_index {
                if method_at(pool, index).is_some_and(|method| methods.contains(&method.as_str())) {
                    let (_, &name_and_type_index) = pool.try_get_method_ref(index)?;
                    let method = Constant::MethodRef {
                        class_index,
                        name_and_type_index,
                    };
                    pool.set(index, method)?;
                }
            }
        }
        Ok(())
    }
}
