<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="4" failures="1" errors="0" skipped="0" time="0.314">
<testsuite name="slot-machine" tests="1" failures="1" errors="0" skipped="0" time="0">
  <testcase classname="slot-machine" name="(reference) generated/seed1-001.in" time="0"><failure message="generated/seed1-001.in: WA, case 3: expected 'Z', got 'A B C D E'">generated/seed1-001.in: WA, case 3: expected 'Z', got 'A B C D E'</failure></testcase></testsuite>
<testsuite name="sum" tests="3" failures="0" errors="0" skipped="0" time="0.314">
  <testcase classname="sum" name="team-01.py" time="0.142"><system-out>team-01.py: WA, 1.in: line 1, token 1: expected '2', got '3'</system-out></testcase>
  <testcase classname="sum" name="team-02.py" time="0.172"><system-out>team-02.py: WA, 2.in: line 1, token 1: expected '3', got '2'</system-out></testcase>
  <testcase classname="sum" name="team-03.c" time="0"><system-out>team-03.c: CE, ./team-03.c:1:1: error: expected identifier or ‘(’ before ‘?’ token
    1 | ?
      | ^</system-out></testcase></testsuite></testsuites>