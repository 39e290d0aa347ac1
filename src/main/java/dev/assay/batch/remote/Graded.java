package dev.assay.batch.remote;

import dev.assay.model.Result;
import java.io.Serializable;
import java.util.List;
import org.springframework.batch.integration.chunk.ChunkResponse;

/**
 * A worker's reply to a chunk. Spring Batch's own reply says only that a chunk was done, as it
 * expects workers to write to the database themselves.
 */
record Graded(ChunkResponse response, List<Result> results) implements Serializable {}
