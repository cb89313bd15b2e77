(* The rounded definitions as an OCaml program, for test_extracted.py. OCaml rounds each operation
   itself, so [nearest] has nothing left to do. No proof rests on this file. *)
Require Import Extracted Wiring64.
From Coq Require Import Extraction.

Extract Constant nearest => "Fun.id".
Extract Constant Rdiv => "Obj.magic ( /. )".

Extraction "model64.ml" boost64 predict64 bound64.
