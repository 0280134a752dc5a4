// What solve, check and generate share.
#pragma once

#include "tools/batch/batch.hpp"
#include "tools/cli/verbs/session.hpp"

namespace strata::cli {

/// Text goes to the output, messages to standard error, and progress to the session's bar.
batch::BatchSinks batch_sinks(Session& session, OutputFile& output);
batch::BatchSinks batch_sinks(Session& session, batch::TextSink text);

/// Says so if cases ran out of memory.
int batch_exit_code(const batch::BatchResult& result, const Session& session);

}  // namespace strata::cli
