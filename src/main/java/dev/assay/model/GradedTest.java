package dev.assay.model;

/**
 * A test file as a run found it.
 *
 * @param number its place among the run's tests
 * @param fault what is wrong with the file as a whole, or empty
 * @param data the fingerprint of its input and answer
 * @param arguments the fingerprint of the arguments and files that programs get with it
 * @param checker the fingerprint of how outputs are judged
 */
public record GradedTest(
    int number,
    String problem,
    String file,
    boolean secret,
    String fault,
    String data,
    String arguments,
    String checker) {}
