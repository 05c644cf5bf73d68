# The packages that some code names, as the names of a list. The code is parsed, and not run.
named_packages <- function(code) {
  found <- unique(packages_in(parse(text = code, keep.source = FALSE)))
  sapply(found, function(name) 0, simplify = FALSE)
}

packages_in <- function(code) {
  if (!is.recursive(code)) return(character())
  c(if (is.call(code)) package_of(code), unlist(lapply(as.list(code), packages_in)))
}

package_of <- function(call) {
  if (!is.name(call[[1]]) || length(call) < 2) return(NULL)
  name <- as.character(call[[1]])
  if (name %in% c("source", "sys.source")) {
    stop("it calls source(), and a change to that file would go unnoticed. ",
         "Add the file's text to the code instead")
  }
  attaches <- name %in% c("library", "require")
  quotes <- name %in% c("::", ":::") || (attaches && is.null(call$character.only))
  loads <- attaches || name %in% c("loadNamespace", "requireNamespace")
  if (quotes || (loads && is.character(call[[2]]))) as.character(call[[2]])
}

# Does nothing, so that an answer brings only the versions of the call's packages.
nothing <- function() list()
