(* Runs the extracted float64 model. It reads a run's arguments, as numbers separated by spaces.
   For each exp, log and sum it prints a question and reads NumPy's answer. Then it prints each
   result on a line of its own. *)
open Model64

(* Extracted.v makes the reals floats, but Coq's module signature hides that. *)
let to_float : RbaseSymbolsImpl.coq_R -> float = Obj.magic
let word () = Scanf.scanf " %s" Fun.id
let integer () = int_of_string (word ())
let number () : RbaseSymbolsImpl.coq_R = Obj.magic (float_of_string (word ()))
let array length read = Array.get (Array.init length (fun _ -> read ()))

let print name values =
  print_endline (String.concat " " (name :: List.map (Printf.sprintf "%.17g") values))

let known = Hashtbl.create 64

let ask name arguments =
  let question = (name, List.map to_float arguments) in
  if not (Hashtbl.mem known question) then begin
    print name (snd question);
    Hashtbl.add known question (number ())
  end;
  Hashtbl.find known question

let exp64 x = ask "exp" [x]
let log64 x = ask "log" [x]
let sum64 n f = ask "sum" (List.init n f)
let add64 n f = ask "add" (List.init n f)

let () =
  let m = integer () in
  let k = integer () in
  let variant = if word () = "samme" then Samme else M1 in
  let eta = number () in
  let rounds = integer () in
  let guard = ( = ) (integer ()) in
  let w = array m number in
  let y = array m integer in
  let y_hats = array rounds (fun () -> array m integer) in
  let kept = boost64 exp64 log64 sum64 m k y w rounds eta variant (fun t _ -> y_hats t) guard in
  let alpha j =
    match j.Round.alpha with
    | Finite x -> to_float x
    | Infinity -> infinity
    | MinusInfinity -> neg_infinity
    | NaN -> nan
  in
  print "errors" (List.map (fun j -> to_float j.Round.r) kept);
  print "alphas" (List.map alpha kept);
  if kept != [] then begin
    let last = List.nth kept (List.length kept - 1) in
    print "weights" (List.init m (fun i -> to_float (last.Round.next_weights i)));
    print "bound" [to_float (bound64 exp64 log64 add64 kept)];
    print "predictions" (List.init m (fun i -> float (predict64 sum64 add64 m k kept i)))
  end
