// Where a site lives, which is what its stored work and its offline copy are named after.

// Moodle serves an uploaded folder under a revision, which rises each time that it is saved.
const REVISION = /(?<kind>\/mod_\w+\/content\/)(?<revision>\d+)\//;

const withoutRevision = (path) => path.replace(REVISION, "$<kind>");
