# The worker's side of a call. The value of this file is the list of functions at its end.

Sys.setenv(LANGUAGE = "en")

# R only warns when a disk fills, and would go on to answer from half a file.
NO_DISK <- "^problem writing to connection|^Problem closing connection|No space left on device"
NO_MEMORY <- "cannot allocate|could not allocate|memory exhausted|memory limit .* reached"

versions <- function(packages) {
  installed <- Filter(function(name) nzchar(system.file(package = name)), packages)
  c(
    R = as.character(getRversion()),
    vapply(installed, utils::packageDescription, "", fields = "Version")
  )
}

# Packages are loaded, never attached, so that no call changes what a name means to the next.
load_package <- function(name) {
  tryCatch(loadNamespace(name), error = function(error) {
    stop(errorCondition(conditionMessage(error), class = "missing_package", package = name))
  })
}

as_doubles <- function(value) {
  if (!is.numeric(value) && !is.logical(value)) stop("a result must hold plain numbers")
  numbers <- as.double(value)
  # NA's bit pattern is a signalling NaN, on which NumPy would warn.
  if (anyNA(numbers)) numbers[is.na(numbers)] <- NaN
  list(numbers, as.double(if (is.null(dim(value))) length(value) else dim(value)))
}

evaluate <- function(source, name, arguments, packages) {
  for (package in packages) load_package(package)
  script <- new.env(parent = globalenv())
  eval(parse(text = source, keep.source = FALSE), script)
  warnings <- character()
  keep_warning <- function(warning) {
    if (grepl(NO_DISK, conditionMessage(warning))) stop(conditionMessage(warning))
    warnings <<- union(warnings, trimws(conditionMessage(warning)))
    tryInvokeRestart("muffleWarning")
  }
  started <- Sys.time()
  values <- withCallingHandlers(
    do.call(name, sapply(names(arguments), as.name, simplify = FALSE),
      envir = list2env(arguments, parent = script)
    ),
    warning = keep_warning
  )
  seconds <- as.double(Sys.time() - started, units = "secs")
  list(values = lapply(values, as_doubles), warnings = warnings, seconds = seconds)
}

run <- function(source, name, packages, arguments) {
  tryCatch(evaluate(source, name, arguments, packages), error = function(error) {
    message <- conditionMessage(error)
    kind <- if (any(sapply(c(NO_DISK, NO_MEMORY), grepl, message))) "no_room" else class(error)[[1]]
    list(error = message, kind = kind, package = c(error$package, ""))
  })
}

list(run = run, versions = versions, blas = function() extSoftVersion()[["BLAS"]])
