package dev.assay.batch;

import static java.util.Objects.requireNonNull;

import dev.assay.model.AssayException;
import dev.assay.store.Database;
import io.micrometer.observation.ObservationRegistry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.builder.SimpleJobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.item.ChunkOrientedStep;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.batch.infrastructure.support.transaction.ResourcelessTransactionManager;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.task.SyncTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Isolation;

/** Spring Batch, wired by hand because an application context would double the start-up time. */
final class Jobs {
  private final JobRepository repository;
  private final PlatformTransactionManager transactions;
  private final TaskExecutorJobOperator operator = new TaskExecutorJobOperator();

  /** The work of a step that has no items. */
  interface Action {
    void run() throws IOException;
  }

  private Jobs(JobRepository repository, PlatformTransactionManager transactions) {
    this.repository = repository;
    this.transactions = transactions;
    operator.setJobRepository(repository);
    operator.setJobRegistry(new MapJobRegistry());
    operator.setTaskExecutor(new SyncTaskExecutor());
    initialize(operator);
  }

  static Jobs in(Database database) {
    JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
    factory.setDataSource(database.dataSource());
    factory.setTransactionManager(database.transactionManager());
    factory.setDatabaseType("H2");
    factory.setIsolationLevelForCreateEnum(Isolation.DEFAULT);
    initialize(factory);
    try {
      return new Jobs(factory.getObject(), database.transactionManager());
    } catch (Exception e) {
      throw AssayException.grader("cannot open the job repository", e);
    }
  }

  /** For jobs whose only product is files, and which need no workspace to themselves. */
  static Jobs unrecorded() {
    return new Jobs(new ResourcelessJobRepository(), new ResourcelessTransactionManager());
  }

  private static void initialize(InitializingBean bean) {
    try {
      bean.afterPropertiesSet();
    } catch (Exception e) {
      throw AssayException.grader("cannot start Spring Batch", e);
    }
  }

  /**
   * Every step runs again on a restart: it rebuilds its state in memory, and skips what is stored.
   */
  <I, O> Step step(Conveyor.Stage<I, O> stage, Progress progress, Interruption interruption) {
    Conveyor<I, O> conveyor = new Conveyor<>(stage, progress, interruption);
    // The step builder would search the conveyor for annotations, which is slow.
    ChunkOrientedStep<List<I>, List<CompletableFuture<O>>> step =
        new ChunkOrientedStep<>(stage.name(), 1, conveyor, conveyor, repository);
    step.setItemProcessor(conveyor);
    step.setTransactionManager(transactions);
    step.setAllowStartIfComplete(true);
    step.setObservationRegistry(ObservationRegistry.NOOP);
    initialize(step);
    return step;
  }

  Step step(String name, Action action) {
    return new StepBuilder(name, repository)
        .tasklet(
            (contribution, context) -> {
              action.run();
              return RepeatStatus.FINISHED;
            },
            transactions)
        .allowStartIfComplete(true)
        .build();
  }

  /** The id of the job execution that the calling step belongs to. */
  static long currentExecution() {
    return requireNonNull(StepSynchronizationManager.getContext())
        .getStepExecution()
        .getJobExecution()
        .getId();
  }

  private static JobParameters parameters(int run) {
    return new JobParametersBuilder().addLong("run", (long) run).toJobParameters();
  }

  /** Starts a run's job, or restarts it, and throws what made it fail. */
  void execute(String name, int run, List<Step> steps) {
    SimpleJobBuilder builder = new JobBuilder(name, repository).start(steps.get(0));
    steps.subList(1, steps.size()).forEach(builder::next);
    Job job = builder.build();
    JobExecution execution;
    try {
      execution = operator.start(job, parameters(run));
    } catch (JobExecutionException e) {
      throw AssayException.grader("cannot start the job: " + e.getMessage(), e);
    }
    if (execution.getStatus() != BatchStatus.COMPLETED) {
      List<Throwable> failures = new ArrayList<>();
      execution.getStepExecutions().forEach(step -> failures.addAll(step.getFailureExceptions()));
      failures.addAll(execution.getFailureExceptions());
      IllegalStateException failed =
          new IllegalStateException(
              "the job ended as " + execution.getStatus(),
              failures.isEmpty() ? null : failures.get(0));
      failures.stream().skip(1).forEach(failed::addSuppressed);
      throw failed;
    }
  }

  /** Makes a job restartable whose process died, or could not record how it ended. */
  void recover(String name, int run) {
    JobInstance instance = repository.getJobInstance(name, parameters(run));
    if (instance == null) {
      return;
    }
    List<JobExecution> executions = repository.getJobExecutions(instance);
    if (executions.isEmpty()) {
      repository.deleteJobInstance(instance);
    }
    for (JobExecution execution : executions) {
      for (StepExecution step : execution.getStepExecutions()) {
        if (step.getStatus() == BatchStatus.UNKNOWN) {
          step.setStatus(BatchStatus.FAILED);
          repository.update(step);
        }
      }
      if (execution.getStatus() == BatchStatus.UNKNOWN) {
        execution.setStatus(BatchStatus.STARTED);
      }
      if (execution.isRunning()) {
        operator.recover(execution);
      }
    }
  }

  /** Deletes Spring Batch's records of a run. */
  void forget(String name, int run) {
    JobInstance instance = repository.getJobInstance(name, parameters(run));
    if (instance != null) {
      repository.deleteJobInstance(instance);
    }
  }
}
