(* The generated definitions and their wiring as an OCaml program on floats, for test_extracted.py.
   No proof rests on this file. *)
Require Import Run StumpWiring PyFloor GradedLoop.
From Coq Require Import Extraction ExtrOcamlBasic ExtrOcamlNatInt.

Extract Constant R => "float".
Extract Constant R0 => "0.".
Extract Constant R1 => "1.".
Extract Constant Rplus => "( +. )".
Extract Constant Rmult => "( *. )".
Extract Constant Ropp => "( ~-. )".
Extract Constant Rinv => "( /. ) 1.".
Extract Constant Rabs => "abs_float".
Extract Constant Rlt_dec => "( < )".
Extract Constant exp => "Stdlib.exp".
Extract Constant ln => "Stdlib.log".

(* How Coq builds its reals: extracted along with them, and never called. *)
Extract Constant Rabst => "fun _ -> assert false".
Extract Constant Rrepr => "fun _ -> assert false".
Extract Constant ClassicalDedekindReals.sig_forall_dec => "fun _ -> assert false".

Extraction "model.ml" boost z_product predict votes margins search answer error_floor
  label_of every_cut least_error_stump
  boost_m2 m2_ballot m2_reported boost_real real_ballot real_reported graded_predict.
